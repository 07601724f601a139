export { prepareWindows as default } from '../support/machines.ts';
