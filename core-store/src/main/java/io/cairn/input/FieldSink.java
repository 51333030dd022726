package io.cairn.input;

import io.cairn.cell.ByteView;
import io.cairn.schema.ColumnVector;

/** Takes the fields of a record, by their numbers in {@link Records#fields}. */
public interface FieldSink {
  /** What the format says about a field's text. */
  enum Syntax {
    /** Nothing: it could be a value of any type. */
    BARE,
    /** It is a string, which may spell a date. */
    STRING,
    /** It is a number or a boolean, in JSON's spelling. */
    LITERAL
  }

  /** Takes text, which holds until the next record. It is UTF-8 unless the format is raw. */
  void text(int field, ByteView text, Syntax syntax);

  /** Takes the value in one row of a vector, which is the same for all records. */
  void value(int field, ColumnVector values, int row);
}
