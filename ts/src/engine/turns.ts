// One queue for all the asynchronous batches of a thread.

interface Waiter {
  start(): void;
  next?: Waiter;
}

/**
 * A number of places, given out in the order of asking. A batch asks for one at a time, so batches
 * take turns, and a small one does not wait for the whole of a large one.
 */
export class Turns {
  private free: number;
  // A list, since `shift` on a long array takes time in proportion to its length.
  private first: Waiter | undefined;
  private last: Waiter | undefined;

  constructor(places: number) {
    this.free = places;
  }

  take(): Promise<void> {
    return new Promise((start) => {
      const waiter = { start };
      if (this.first) (this.last as Waiter).next = waiter;
      else this.first = waiter;
      this.last = waiter;
      this.pass();
    });
  }

  release(): void {
    this.free++;
    this.pass();
  }

  private pass(): void {
    const { first } = this;
    if (!first || this.free === 0) return;
    this.free--;
    this.first = first.next;
    first.start();
  }
}
