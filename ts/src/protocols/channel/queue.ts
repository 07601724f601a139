// A queue of byte arrays that knows how much memory it holds.

/** How much may wait in a queue before we stop reading, or in a socket before we stop writing. */
export const HIGH_WATER_BYTES = 1 << 20;

/** About what an array costs beside its bytes. Counting it bounds a flood of empty ones. */
const OVERHEAD_BYTES = 128;

interface Node<Item> {
  readonly item: Item;
  next?: Node<Item>;
}

/** A linked list, since `shift` copies a long array. */
export class Queue<Item extends Uint8Array> {
  bytes = 0;
  #first: Node<Item> | undefined;
  #last: Node<Item> | undefined;

  push(item: Item): void {
    const node = { item };
    if (this.#last) this.#last.next = node;
    else this.#first = node;
    this.#last = node;
    this.bytes += item.length + OVERHEAD_BYTES;
  }

  shift(): Item | undefined {
    if (!this.#first) return undefined;
    const { item, next } = this.#first;
    this.#first = next;
    if (!next) this.#last = undefined;
    this.bytes -= item.length + OVERHEAD_BYTES;
    return item;
  }
}
