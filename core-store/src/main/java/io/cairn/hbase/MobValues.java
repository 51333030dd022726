package io.cairn.hbase;

import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import io.cairn.cell.Cell;
import io.cairn.cell.KeyRanges;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import io.cairn.fs.FileSystems;
import io.cairn.fs.PositionedInput;
import io.cairn.hfile.HFileCursor;
import io.cairn.hfile.HFileReader;
import io.cairn.plan.MobOpener;
import io.cairn.scan.MobFiles;
import io.cairn.scan.Tags;
import io.cairn.table.Family;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/**
 * Follows MOB pointers. A MOB file is an HFile that holds each value under its pointer's key, and
 * pointers come in key order, so one cursor for each file only ever moves forward.
 *
 * <pre>pointer = i32 length of the value, name of the file</pre>
 */
final class MobValues implements MobFiles {
  private static final int MOST_OPEN_FILES = 64;
  private static final Pattern FILE_NAME = Pattern.compile("[0-9a-f]+(_[0-9A-Za-z]+)*_?");

  private record OpenFile(String name, HFileCursor cursor) {}

  private final Path root;
  private final TableName table;
  private final Configuration conf;
  private final ByteView text = new ByteView();

  /** By owner, family and name; the one that was used longest ago comes first. */
  private final Map<String, OpenFile> files = new LinkedHashMap<>(MOST_OPEN_FILES, 1, true);

  private MobValues(Path root, TableName table, Configuration conf) {
    this.root = root;
    this.table = table;
    this.conf = conf;
  }

  static MobOpener opener(Path root, TableName table) {
    return conf -> new MobValues(root, table, conf);
  }

  @Override
  public ByteView valueOf(Cell pointer) throws IOException {
    ByteView value = pointer.value();
    if (value.length() <= Integer.BYTES) {
      throw malformed(pointer);
    }
    OpenFile file = fileOf(pointer);
    HFileCursor cursor = file.cursor();
    boolean found = cursor.skipTo(pointer.row());
    while (found && cursor.cell().compareKey(pointer) < 0) {
      found = cursor.next();
    }
    if (!found
        || cursor.cell().compareKey(pointer) != 0
        || cursor.cell().value().length() != Bytes.getInt(value.array(), value.offset())) {
      throw new CorruptFileException(file.name(), "it lacks the MOB value of " + place(pointer));
    }
    return cursor.cell().value();
  }

  private OpenFile fileOf(Cell pointer) throws IOException {
    ByteView value = pointer.value();
    String name =
        text.set(value.array(), value.offset() + Integer.BYTES, value.length() - Integer.BYTES)
            .toUtf8();
    // After a clone the files still belong to the table that wrote them.
    String owner =
        Tags.find(pointer.tags(), Tags.MOB_TABLE, text) ? text.toUtf8() : table.toString();
    String family = pointer.family().toUtf8();
    String key = String.join("/", owner, family, name);
    OpenFile file = files.get(key);
    if (file == null) {
      if (!FILE_NAME.matcher(name).matches() || !Family.isValidName(family)) {
        throw malformed(pointer);
      }
      TableName ownerTable = TableName.parse(owner, ':', "the MOB pointer of " + place(pointer));
      file = open(new StoreFile(ownerTable, Region.mobOf(ownerTable).encodedName(), family, name));
      files.put(key, file);
    }
    return file;
  }

  private OpenFile open(StoreFile file) throws IOException {
    if (files.size() == MOST_OPEN_FILES) {
      Iterator<OpenFile> eldest = files.values().iterator();
      eldest.next().cursor().close();
      eldest.remove();
    }
    HFileReader reader =
        HFileReader.open(PositionedInput.open(FileSystems.of(root, conf), file.mobLocations(root)));
    return new OpenFile(reader.name(), reader.intoCursor(KeyRanges.ALL));
  }

  private CorruptFileException malformed(Cell pointer) {
    return new CorruptFileException(
        "table " + table, "the MOB pointer of " + place(pointer) + " is malformed");
  }

  private static String place(Cell cell) {
    return "row %s, column %s"
        .formatted(Names.quote(cell.row().toString()), Names.quote(cell.column()));
  }

  @Override
  public void close() {
    files.values().forEach(file -> IOUtils.closeStream(file.cursor()));
    files.clear();
  }
}
