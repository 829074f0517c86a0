// What search.c and tree_data.c write for the scripts. Addresses are from the top of the report; "" is none.

interface SearchFile {
  path: string;
  address: string;
  /** How many its text has. */
  lines: number;
  /** For each of its pages, the address of a line there but for the line's number. */
  sheets: string[];
  functions: [name: string, line: number, text?: string][];
}

interface SearchData {
  linesPerSheet: number;
  files: SearchFile[];
  centres: [name: string, address: string, signature?: string][];
}

interface Metric {
  name: string;
  title: string;
  measure: "count" | "bytes" | "time";
  /** Its place among a node's figures. */
  column: number;
}

interface StoredTree {
  /** Those that are known. */
  metrics: Metric[];
  /** What the trees open on. A stray sample of a short run would hide all that it missed. */
  firstMetric: string;
  /** MAIN is the first. The other names are its title, name and signature, where those differ from the brief one. */
  centres: [
    tag: string, name: string, hue: number, address: string, place: string, source: string, ...otherNames: string[],
  ][];
  /**
   * In preorder, with the depth negated for a folded centre. Figures are the node's own, without those of the centres
   * that are folded there; those left out are 0. Centre -1 stands for all the children that were too small to keep.
   */
  nodes: [depth: number, centre: number, ...figures: number[]][];
}

interface TreeData extends StoredTree {
  /** How the trees open. */
  bottomUp: boolean;
  /** How many figures a node has. */
  columns: number;
}

interface ReportData {
  profplugSearch: SearchData;
  profplugTree: TreeData;
  /** The baseline's tree, if it has one. Its centres are those that profplugTree lacks, and are numbered after them. */
  profplugBefore: StoredTree | null;
}

interface Window extends Partial<ReportData> {
  Prism: typeof import("prismjs");
}
