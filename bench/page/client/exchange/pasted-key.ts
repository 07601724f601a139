// Reads a public key as people paste it: whatever `importKey` takes, or a bare point.
import { type Curve, CurveError, getCurve } from 'binary-curves';
import { importKey } from 'binary-curves/keys';
import { unwrapBytes } from '../../../../ts/src/keys/unwrap/pasted.ts';
import { ALL_CURVES, curveLabel } from '../../../curves.ts';

/** Why a key is refused. */
interface Complaint {
  readonly title: string;
  readonly detail: string;
}

/** Only a key file names its curve. */
interface Point {
  readonly bytes: Uint8Array;
  readonly curveName?: string;
}

const DER_SEQUENCE = 0x30;
/** An uncompressed point over GF(2^571). */
const LONGEST_POINT = 145;

const NO_KEY: Complaint = {
  title: 'Not a key.',
  detail: 'Paste hex, base64, a list of 0x bytes, or a PEM file.',
};
const PRIVATE_KEY: Complaint = {
  title: 'That is a private key.',
  detail: 'It was not used, and has not left this page. Keep it secret, and paste its public key.',
};

/** The package speaks to programmers. This drops the clauses that name a function. */
function complaintOf(error: unknown): Complaint {
  if (!(error instanceof CurveError)) throw error;
  if (error.reason === 'encrypted') return PRIVATE_KEY;
  const detail = error.message
    .split(/(?=[.;] )/)
    .filter((clause) => !/\b[a-z]+[A-Z][a-z]/.test(clause))
    .join('')
    .replace(/\b(sect\d{3}[kr]\d|gls254)\b/g, curveLabel)
    .replace(/\.?$/, '.');
  return { title: error.reason ? `Refused: ${error.reason}.` : 'Refused.', detail };
}

function readBarePoint(text: string, fileError: CurveError): Point | Complaint {
  try {
    const bytes = unwrapBytes(text);
    if (!bytes) return NO_KEY;
    const isFile = bytes[0] === DER_SEQUENCE || bytes.length > LONGEST_POINT;
    return isFile ? complaintOf(fileError) : { bytes };
  } catch (error) {
    return { ...complaintOf(error), title: NO_KEY.title };
  }
}

function readPoint(text: string): Point | Complaint {
  // Also when it is damaged, on another curve, or as `openssl -text` prints it.
  if (/PRIVATE KEY|priv:/.test(text)) return PRIVATE_KEY;
  try {
    const { curve, publicKey, secretKey } = importKey(text);
    return secretKey ? PRIVATE_KEY : { bytes: publicKey, curveName: curve.name };
  } catch (error) {
    const isFile =
      (error as CurveError).reason !== 'malformed' || /-----|"kty"|ecdsa-sha2/.test(text);
    return isFile ? complaintOf(error) : readBarePoint(text, error as CurveError);
  }
}

/** A compressed point often fits more than one curve over its field. */
function curvesOf({ bytes, curveName }: Point): string[] {
  if (curveName) return [curveName];
  return ALL_CURVES.filter((name) => {
    const { lengths, utils, backends } = getCurve(name);
    const fits = [lengths.publicKey, lengths.publicKeyUncompressed].includes(bytes.length);
    return fits && backends().length > 0 && utils.isValidPublicKey(bytes);
  });
}

/** On any curve. */
export function isPublicKey(text: string): boolean {
  const point = readPoint(text);
  return 'bytes' in point && curvesOf(point).length > 0;
}

/** Gives the key compressed. */
export function readPastedKey(curve: Curve, text: string): Uint8Array | Complaint {
  const point = readPoint(text);
  if (!('bytes' in point)) return point;
  const { bytes, curveName = curve.name } = point;
  if (curveName !== curve.name) {
    const title = `That key is for ${curveLabel(curveName)}.`;
    return {
      title,
      detail: `This exchange is on ${curveLabel(curve.name)}. Choose ${curveLabel(curveName)} to try it.`,
    };
  }
  try {
    return curve.utils.convertPublicKey(bytes, true);
  } catch (error) {
    const { title, detail } = complaintOf(error);
    const others = curvesOf(point).map(curveLabel).join(' and ');
    return { title, detail: others ? `${detail} It is a valid key on ${others}.` : detail };
  }
}
