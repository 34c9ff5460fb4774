/** Gives each name that it is asked for once, and then `name-2`, `name-3`. */
export function uniqueNames(): (wish: string) => string {
  const counts = new Map<string, number>();
  return (wish) => {
    let [name, count] = [wish, counts.get(wish) ?? 1];
    while (counts.has(name)) name = `${wish}-${++count}`;
    counts.set(wish, count);
    if (name !== wish) counts.set(name, 1);
    return name;
  };
}
