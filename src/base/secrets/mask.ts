/** Stands where a secret stood, in everything that is sent or shown. */
export const MASK = "[masked secret]";
