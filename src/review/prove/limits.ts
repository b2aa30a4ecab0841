/** How many findings are tested, unless the user names them. */
export const MOST_PROVED = 10;
/** How often a reviewer may write a test for one finding. */
export const MOST_TRIES = 3;
