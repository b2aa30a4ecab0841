export const GATE_OPTIONS = {};
