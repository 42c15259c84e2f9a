/** Which documents get predictions. */

import { posix } from "node:path";
import type * as vscode from "vscode";

export const LANGUAGES = [
  "markdown",
  "plaintext",
  "restructuredtext",
  "latex",
  "asciidoc",
  "org",
  "git-commit",
  "scminput",
  "mail",
  "email",
  "eml",
  "typst",
  "html",
  "quarto",
  "rmd",
  "mdx",
];

/** Places where people write, as opposed to old revisions, output panes and chat boxes. */
const SCHEMES = ["file", "untitled", "vscode-scm", "vscode-notebook-cell"];

const PROSE_EXTENSIONS = /^(\.(txt|text|rst|rest|org|adoc|asciidoc|mdx|rmd|qmd|eml|typ))?$/i;

export const SELECTOR = LANGUAGES.flatMap((language) =>
  SCHEMES.map((scheme) => ({ language, scheme })),
);

/** VS Code calls any file that it does not know plain text, and in a .tsv Tab has other work. */
export function isProse({ languageId, uri }: vscode.TextDocument): boolean {
  return (
    LANGUAGES.includes(languageId) &&
    SCHEMES.includes(uri.scheme) &&
    (languageId !== "plaintext" || PROSE_EXTENSIONS.test(posix.extname(uri.path)))
  );
}

/** The Source Control box has a document, but extensions are given no editor for it. */
export function isCommitBox({ languageId }: vscode.TextDocument): boolean {
  return languageId === "scminput";
}
