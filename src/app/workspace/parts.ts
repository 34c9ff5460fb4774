/**
 * Gives the part that `create` makes for this owner: made when it is first asked for, and the same one ever after.
 * This is where a feature keeps its state, so that the state lives and dies with a document or a workspace.
 */
export type PartLookup<Owner> = <Part>(create: (owner: Owner) => Part) => Part;

export function createPartLookup<Owner>(owner: () => Owner): PartLookup<Owner> {
  const parts = new Map<unknown, unknown>();
  return <Part>(create: (owner: Owner) => Part): Part => {
    if (!parts.has(create)) parts.set(create, create(owner()));
    return parts.get(create) as Part;
  };
}
