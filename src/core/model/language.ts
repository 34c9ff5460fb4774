import type { Entry, FormatId, NodeKind, Topology } from './model';
import type { Reading, Source } from './reading';
import type { Vocabulary } from './rows';
import type { EditorHelp } from './editor-help';
import type { Exchange } from './exchange';

/** The words in which the page and the messages speak of a language's parts. */
export interface Labels {
  /** The tool that the language belongs to: `Barnum`. */
  readonly tool: string;
  /** Its text, in one word, as on the editor's tab: `JSON`. */
  readonly text: string;
  /** A whole document, as a heading: `Workflow`. */
  readonly document: string;
  /** Any node, in a sentence: `step`. */
  readonly node: string;
  /** A node of a kind, in a sentence: `agent`, `step`. */
  noun(kind: NodeKind): string;
  /** A kind of node in the language's own documentation: `Pool step`. */
  term(kind: NodeKind): string;
  /** A kind of node, as on its card: `Command`. */
  kind(kind: NodeKind): string;
  /** The heading over the entries of the document itself, and the word for one of them. */
  readonly sections: string;
  readonly section: string;
  /** The keyword of a node's input schema. */
  readonly inputSchema: string;
}

/** What a language has words for. Whatever else a topology holds, the language can only carry. */
export interface Capabilities {
  /** A node lists its successors, each once, and picks among them as it runs. Otherwise the edges decide. */
  readonly chooseSuccessors: boolean;
  /** A run enforces `max`, and every loop needs one. */
  readonly boundLoops: boolean;
  readonly catchErrors: boolean;
  /** A run starts at the node that the `entrypoint` section names, and not where the flow begins. */
  readonly nameEntrypoint: boolean;
  /** The document has a root block with a name and patterns. */
  readonly nameDocument: boolean;
  readonly nameSchemas: boolean;
  /** A node declares what it gives. Otherwise it only declares what it takes. */
  readonly declareOutputs: boolean;
  /** A prompt or an input schema may stand in a linked file. */
  readonly linkFields: boolean;
  /** Other files of the same language may add their declarations. */
  readonly includeFiles: boolean;
  /** A prompt tells its agent which nodes to hand over to, so it holds uses of their names. */
  readonly nameNodesInPrompts: boolean;
  /** Its compilers read less than we do, so a text has portability findings and a portable form. */
  readonly bePortable: boolean;
  /** Its compiler numbers its rules, and a finding gives that number. */
  readonly citeCompilerRules: boolean;
}

export interface Naming {
  /** Why no node can have this name, if none can. */
  problemWith(name: string): string | undefined;
  /** The name of the first new node of a kind. */
  first(kind: NodeKind): string;
  /** What stands between a name and the number that makes it unique. */
  readonly beforeNumber: string;
}

export interface FileType {
  /** In lower case. A new file gets the first. */
  readonly endings: readonly [string, ...string[]];
  /** The text of a new document with that name. It has no finding. */
  blankText(name: string): string;
  /** The text that copied nodes are written into. */
  readonly blankSnippet: string;
  /** Whether a file of this name may hold comments. */
  takesComments(fileName: string): boolean;
  /** Whether a text starts as only a text of this language does. */
  startsLike(text: string): boolean;
  /** Whether a file with one of the endings is a document at all. Other tools may use the same ending. */
  isDocument(text: string): boolean;
}

/**
 * A format that a document can be kept in. Code outside `languages/` asks this object what the language can do, and
 * never which one it is. The page's thread holds it, so nothing here may need the schema validator.
 */
export interface Language {
  readonly id: FormatId;
  readonly labels: Labels;
  readonly can: Capabilities;
  readonly names: Naming;
  readonly files: FileType;
  readonly editor: EditorHelp;
  readonly exchange: Exchange;
  readonly vocabulary: Vocabulary;
  /** The vocabularies of the other languages, whose fields a document of this one may carry. */
  readonly carriedVocabularies: readonly Vocabulary[];
  /**
   * Gives what it could read, and throws only `LimitExceeded`. The reading of an `earlier` version of the text saves
   * time, and never changes the result.
   */
  read(source: Source, earlier?: Reading): Reading;
  /** As the language's own tool sees the text, generated parts included. Such a reading is not for writing. */
  readAsRun(source: Source): Reading;
  /** What a new node needs to be valid. */
  startingEntries(topology: Topology, kind: NodeKind): Entry[];
  /** A typed prompt as it will be read back. */
  tidyPrompt(text: string): string;
}
