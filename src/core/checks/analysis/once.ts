/** Remembers the result for each argument as long as the argument lives, so that rules can share their work. */
export function once<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as V;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

/** The items whose key an earlier item has. */
export function repeats<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return [...items].filter((item) => seen.size === seen.add(keyOf(item)).size);
}
