import type { Json } from '../model/json';
import { printJson } from '../model/schema/json-text';

export interface PromptPart {
  readonly title: string;
  readonly text: string;
  /** `document` is the user's own text, word for word. `tool` stands for what the real tool adds, in our words. */
  readonly origin: 'document' | 'tool';
  readonly isCode?: boolean;
}

export const ownPart = (title: string, text: string | undefined, isCode = false): PromptPart[] =>
  text ? [{ title, text, origin: 'document', isCode }] : [];
export const addedPart = (title: string, text: string): PromptPart => ({ title, text, origin: 'tool' });
export const dataPart = (title: string, value: Json): PromptPart => ({
  title,
  text: printJson(value),
  origin: 'tool',
  isCode: true,
});
