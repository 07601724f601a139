import { k163, k283 } from 'binary-curves';
import { describe, expect, it } from 'vitest';
import { type Exchange, establish } from '../../../ts/src/protocols/zigbee/establish.ts';
import { BUILT_CURVES, isBuilt, targetsOf } from '../../support/curves.ts';
import { refusalInputs } from './refusal-inputs.ts';
import { curveRefusals, tryAll, zigbeeRefusals } from './refusals.js';

describe.each(BUILT_CURVES)('$name', (spec) => {
  const inputs = refusalInputs(spec);

  describe.each(targetsOf(spec.name))('$backend', ({ curve }) => {
    it('refuses bad keys, scalars, digests and messages', async () => {
      const { count, wrong } = await tryAll(curveRefusals(curve, inputs));
      expect(wrong).toEqual([]);
      expect(count).toBeGreaterThan(190);
    });

    const hasZigbee = inputs.suite && isBuilt('sect163k1') && isBuilt('sect283k1');
    if (hasZigbee) {
      it("refuses Zigbee's bad keys, certificates and tags", async () => {
        const curves = inputs.suite === 1 ? ([curve, k283] as const) : ([k163, curve] as const);
        const onBackend = (exchange: Exchange) => establish(curves, exchange);
        const { count, wrong } = await tryAll(zigbeeRefusals(onBackend, inputs));
        expect(wrong).toEqual([]);
        expect(count).toBeGreaterThan(70);
      });
    }
  });
});
