package io.cairn.hfile;

/** A field that follows the value of every cell in a file, or of none. */
public enum CellExtra {
  TAGS,
  SEQUENCE
}
