import type { BrowserContext } from '@playwright/test';

/** Monaco's JSON completion reads an editor's text when its worker answers, even if the editor has closed meanwhile. */
const LATE_COMPLETION = /TextModelPart is disposed[^]*getWordUntilPosition.*\n.*\/jsonMode-/;

/**
 * Notes uncaught errors, breaches of the page's policy and requests to another origin, in every tab.
 * Gives a function that hands over those since its last call.
 */
export function watchForFaults(context: BrowserContext) {
  const faults: string[] = [];
  context.on('weberror', (error) => faults.push(String(error.error().stack)));
  context.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
  context.on('request', (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith('http') && hostname !== '127.0.0.1' && hostname !== 'localhost') faults.push(request.url());
  });
  return () => faults.splice(0).filter((fault) => !LATE_COMPLETION.test(fault));
}
