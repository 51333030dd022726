package io.cairn.schema;

/** Which character begins the fraction of a number; the other one may group its thousands. */
public enum DecimalMark {
  POINT,
  COMMA,
  /** A point, but a number such as {@code 1,234}, which could be read both ways, is refused. */
  UNSTATED
}
