const SECONDS = { d: 86_400, h: 3600, m: 60, s: 1 };

const secondsPer = (unit: string): number =>
  /^(ms|milli)/i.test(unit)
    ? 0.001
    : (Object.entries(SECONDS).find(([letter]) => letter === unit[0]?.toLowerCase())?.[1] ?? 1);

/** The whole seconds, rounded up, that text such as `1h30m`, `1.5h`, `500ms`, `5 minutes` or `90` stands for. */
export function secondsIn(text: string): number | undefined {
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?)\s*(ms|milli[a-z]*|[dhms][a-z]*|$)\s*/giy)];
  if (parts.length === 0 || parts.map(([whole]) => whole).join('') !== text) return undefined;
  return Math.ceil(parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * secondsPer(unit), 0));
}

/** The same duration as one whole number of the largest unit that fits: `90m`. */
export function plainDuration(text: string): string | undefined {
  const total = secondsIn(text);
  if (total === undefined || !Number.isSafeInteger(total)) return undefined;
  const [letter, size] = Object.entries(SECONDS).find(([, seconds]) => total % seconds === 0) ?? [];
  return size ? `${total / size}${letter}` : undefined;
}
