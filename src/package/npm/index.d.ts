export * from './pathscope-recorder.js';
export {recordEasyStar, recordPathFinding, recordRot} from './pathscope-adapters.js';
