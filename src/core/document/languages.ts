import { atLanguage } from '../languages/at/language';
import { AT_VOCABULARY } from '../languages/at/vocabulary';
import { barnumLanguage } from '../languages/barnum/language';
import { BARNUM_VOCABULARY } from '../languages/barnum/vocabulary/blocks';
import type { Language } from '../model/language';
import type { FormatId } from '../model/model';
import type { Reading } from '../model/reading';

const BY_ID: Readonly<Record<FormatId, Language>> = {
  at: atLanguage([BARNUM_VOCABULARY]),
  barnum: barnumLanguage([AT_VOCABULARY]),
};

/** Every language that a document can be kept in. */
export const LANGUAGES: readonly Language[] = Object.values(BY_ID);

/** The language of a new document, and of a text that gives no hint of its own. */
export const DEFAULT_LANGUAGE: Language = BY_ID.at;

export const languageOf = (format: FormatId): Language => BY_ID[format];

/** The language whose rules a document runs by. A folder export is a config, but its script routes as the DSL does. */
export const runLanguageOf = ({ runsAsDesigned, topology }: Reading): Language =>
  runsAsDesigned ? BY_ID.at : topology.language;

export const isFormatId = (value: unknown): value is FormatId => LANGUAGES.some(({ id }) => id === value);

/** The language of a document's mirror. */
export const otherLanguage = (language: Language): Language =>
  LANGUAGES.find((other) => other !== language) ?? language;
