// The CPU's name, and on Linux its generation.
import { existsSync, readFileSync } from 'node:fs';
import os from 'node:os';

const CPU_INFO = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8') : '';

function field(name: string, info: string): string {
  return new RegExp(`^${name}\\s*: (.*)`, 'm').exec(info)?.[1] ?? '';
}

/** A virtual machine may call every generation “AMD EPYC”, but it passes the numbers on. */
export function generationOf(info: string): string | undefined {
  if (!field('cpu family', info)) return undefined;
  const [family, model] = [Number(field('cpu family', info)), Number(field('model', info))];
  if (field('vendor_id', info) === 'AuthenticAMD') {
    if (family === 25) return model < 0x10 || (model >= 0x20 && model < 0x60) ? 'Zen 3' : 'Zen 4';
    if (family === 26 && model < 0x50) return 'Zen 5';
  }
  return `family ${family}, model ${model}`;
}

export function cpuName(): string {
  const name = os.cpus()[0]?.model.trim() ?? 'an unknown CPU';
  const generation = generationOf(CPU_INFO);
  return generation ? `${name} (${generation})` : name;
}
