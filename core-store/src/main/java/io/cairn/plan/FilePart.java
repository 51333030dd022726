package io.cairn.plan;

/** How much of an {@link HBaseFile} its store sees. */
public enum FilePart {
  WHOLE,
  TOP,
  BOTTOM,
  /** All of it, but it lies in a folder and is in no store yet. */
  LOOSE
}
