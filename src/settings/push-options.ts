export const PUSH_OPTIONS = {};
