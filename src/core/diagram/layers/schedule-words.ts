const DAYS = ['Sundays', 'Mondays', 'Tuesdays', 'Wednesdays', 'Thursdays', 'Fridays', 'Saturdays', 'Sundays'];

const daysOf = (field: string): string | undefined =>
  field === '*' ? 'Daily' : field === '1-5' ? 'Weekdays' : /^\d$/.test(field) ? DAYS[Number(field)] : undefined;

/** A step that does not divide its range starts afresh each hour or day, so it is not "every" anything. */
function evenStep(field: string, range: number): number | undefined {
  const step = Number(/^\*\/(\d+)$/.exec(field)?.[1]);
  return step > 1 && range % step === 0 ? step : undefined;
}

/** The common cron lines in words that fit a card. Any other is shown as it is written. */
function cronInWords(cron: string): string {
  const [minute = '', hour = '', day, month, weekday = '', ...rest] = cron.trim().split(/\s+/);
  const days = daysOf(weekday);
  if (day !== '*' || month !== '*' || rest.length > 0 || !days) return cron;
  if (/^[0-5]?\d$/.test(minute) && /^([01]?\d|2[0-3])$/.test(hour))
    return `${days} at ${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
  if (weekday !== '*') return cron;
  const [minutes, hours] = [evenStep(minute, 60), evenStep(hour, 24)];
  if (hour === '*' && minutes) return `Every ${minutes} minutes`;
  if (minute === '0' && (hours || hour === '*')) return hours ? `Every ${hours} hours` : 'Every hour';
  return cron;
}

export const scheduleInWords = (cron: string | undefined, every: string | undefined): string =>
  cron ? cronInWords(cron) : every ? `Every ${every}` : 'No time set';
