// What search.c and tree.c write for the scripts. Addresses are from the top of the report.

/** Names shown on one page. A name's address is the group's, followed by its anchor. */
interface SearchGroup {
  note: string;
  address: string;
  names: [name: string, anchor: string][];
}

interface TreeData {
  /** A node's children are its callers, and only what it inherits is worth showing. */
  bottomUp: boolean;
  timed: boolean;
  countsEvents: boolean;
  hasBytes: boolean;
  /** What the trees open on. A stray sample of a short run would hide all that it missed. */
  firstMetric: "time" | "entries";
  centres: [name: string, address: string, hue: number][];
  /**
   * In preorder. Costs are the node's own, without those of the centres that are folded there.
   * Centre -1 stands for all the children that were too small to keep.
   */
  nodes: [depth: number, centre: number, entries: number, time?: number, bytes?: number, folded?: 1][];
}

interface ReportData {
  profplugSearch: SearchGroup[];
  profplugTree: TreeData;
}

interface Window extends Partial<ReportData> {
  Prism: typeof import("prismjs");
}
