/** Random, and not `crypto.randomUUID`, which a page that is served over plain HTTP lacks. */
export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');
