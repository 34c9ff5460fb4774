// Apart from `import.ts`, so that the page can ask this without loading the readers.

/** Whether a file of a folder is worth reading for an import. */
export const hasImportableEnding = (path: string): boolean => /\.(?:md|markdown|mmd|mermaid)$/i.test(path);
