package io.cairn.scan;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import java.io.Closeable;
import java.io.IOException;

/** Finds the values that HBase keeps apart from their cells. Belongs to one scan. */
public interface MobFiles extends Closeable {
  /** For a source that has no MOB files: a pointer is an error, never a value. */
  MobFiles NONE =
      pointer -> {
        throw new CairnException(
            "row "
                + Names.quote(pointer.row().toString())
                + " points into a MOB file, which can be found only through a snapshot");
      };

  /** The value that a cell with a {@link Tags#MOB_REFERENCE} stands for, until the next call. */
  ByteView valueOf(Cell pointer) throws IOException;

  @Override
  default void close() throws IOException {}
}
