/** Makes `text` one word of a POSIX shell command, in which nothing is expanded. */
export function shellQuote(text: string, { always = false } = {}): string {
  return !always && /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
