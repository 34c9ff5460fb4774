/** The files below one folder, on disk or in a commit. Paths start at that folder and have forward slashes. */
export interface FileTree {
  /** The plain files that are the user's own, sorted. Symbolic links are left out, so that no file comes twice. */
  list(): Promise<string[]>;
  /** The text of each file that exists, listed or not, or why it cannot be had. Nothing outside the folder is read. */
  read(paths: readonly string[]): Promise<Map<string, string | Error>>;
}

/** Installed packages are nobody's own files, even where git does not ignore them. */
export const isForeign = (path: string): boolean => /(?:^|\/)(?:node_modules|\.git)(?:\/|$)/.test(path);

export const leavesFolder = (path: string): boolean => /^(?:\/|\.\.(?:\/|$))/.test(path);
