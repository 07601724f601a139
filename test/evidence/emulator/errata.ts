// Works around the two instructions of ours that Bochs 2.7 gets wrong. Nothing else is changed.

/** An instruction's offset in the program, its bytes there, and its text. */
export interface Instruction {
  offset: number;
  bytes: Buffer;
  text: string;
}

const EVEX = 0x62;
const MODRM = 5;
const JUMP_BYTES = 5;

/**
 * Bochs inverts every bit of this instruction's result. Its last byte is a constant that the CPU
 * adds to each byte of the result, and so can cancel that.
 */
export function cancelAffineError(instructions: Instruction[], error: number): void {
  for (const { bytes, text } of instructions) {
    if (text.startsWith('vgf2p8affineqb')) bytes[bytes.length - 1] ^= error;
  }
}

function jump(from: number, to: number): Buffer {
  const bytes = Buffer.alloc(JUMP_BYTES, 0xe9);
  bytes.writeInt32LE(to - from - JUMP_BYTES, 1);
  return bytes;
}

const hasShortDisplacement = (bytes: Buffer) => bytes[MODRM] >> 6 === 1;

/** The same instruction, with four bytes of displacement before its immediate. */
function withLongDisplacement(bytes: Buffer): Buffer {
  const displacement = Buffer.from(Int32Array.of(bytes.readInt8(bytes.length - 2)).buffer);
  const longer = Buffer.concat([bytes.subarray(0, -2), displacement, bytes.subarray(-1)]);
  longer[MODRM] ^= 0b1100_0000;
  return longer;
}

/**
 * Bochs doubles the one-byte displacement of an EVEX vpinsrb. The long form does not fit in its
 * place, so each becomes a jump to the code returned here, which must be put at offset `start`.
 */
export function detourByteInserts(instructions: Instruction[], start: number): Buffer {
  let detours = Buffer.alloc(0);
  for (const { offset, bytes, text } of instructions) {
    if (!text.startsWith('vpinsrb') || bytes[0] !== EVEX || !hasShortDisplacement(bytes)) continue;
    const [at, longer] = [start + detours.length, withLongDisplacement(bytes)];
    detours = Buffer.concat([detours, longer, jump(at + longer.length, offset + bytes.length)]);
    jump(offset, at).copy(bytes);
  }
  return detours;
}
