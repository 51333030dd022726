package io.cairn.mirror;

/** When a scan reads the mirror. Its answer is the same in any case. */
public enum MirrorUse {
  /** Where that is expected to be faster. */
  AUTO,
  /** Wherever the mirror has the rows and columns. */
  ALWAYS,
  NEVER
}
