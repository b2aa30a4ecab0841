export const PULL_REQUEST_OPTIONS = {};
