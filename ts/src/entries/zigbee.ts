// `binary-curves/zigbee`: Zigbee Smart Energy's key establishment.
export {
  certificatePublicKey,
  establishKey,
  parseCertificate,
} from '../protocols/zigbee/zigbee.ts';
