/** Remembers the result for each argument as long as the argument lives, so that callers share the work. */
export function memoizeWeak<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as V;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

/** Remembers the result for the latest argument only, for arguments such as long texts that no WeakMap can hold. */
export function memoizeLatest<K, V>(compute: (key: K) => V): (key: K) => V {
  let latest: { readonly key: K; readonly value: V } | undefined;
  return (key) => {
    if (!latest || latest.key !== key) latest = { key, value: compute(key) };
    return latest.value;
  };
}
