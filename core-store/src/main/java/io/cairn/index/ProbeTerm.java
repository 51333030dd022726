package io.cairn.index;

import io.cairn.cell.KeyRanges;
import io.cairn.schema.Column;
import java.io.Serializable;

/** The cells of a column whose {@linkplain EntryKeys keys} lie in some ranges. */
public record ProbeTerm(Column column, Index index, KeyRanges keys) implements Serializable {}
