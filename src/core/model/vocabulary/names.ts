/** What the DSL allows as the name of a node, a schema or a block. */
export const NAME = /^[A-Za-z][\w-]*$/;
