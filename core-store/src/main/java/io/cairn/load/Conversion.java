package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.input.InputFile;
import io.cairn.input.Records;
import io.cairn.schema.Schema;
import io.cairn.write.PackedRow;
import io.cairn.write.RowLayout;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the records of one run become rows. */
interface Conversion extends Serializable {
  /**
   * Converts the current record of the reader that it was opened on. Its methods throw {@link
   * io.cairn.input.BadRecordException} or {@link io.cairn.schema.BadValueException} for a record
   * that cannot be loaded, and {@link Surprise} for one that the plan did not foresee.
   */
  interface Converter {
    PackedRow convert(long origin);

    /** The row key alone, from a reader that was opened for {@link Conversion#isKeyField}. */
    ByteView key();

    /** Adds the kinds that the values of the inferred columns have had. */
    default void addKindsTo(Survey seen) {}
  }

  /** Null if the rows are raw cells. */
  @Nullable Schema schema();

  RowLayout layout();

  /** The columns that a row clears where it has no cell. */
  List<ByteString> replacedIn(String family);

  boolean isWanted(String field);

  boolean isKeyField(String field);

  /**
   * @param keysOnly whether the reader may lack the fields outside the key
   */
  Converter open(InputFile file, Records records, boolean keysOnly);

  /** Begins to find out what the records hold, after a {@link Surprise}. */
  Surveyor surveyor(InputFile file, Records records, Survey survey);
}
