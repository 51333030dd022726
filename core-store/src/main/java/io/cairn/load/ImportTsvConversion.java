package io.cairn.load;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.input.BadRecordException;
import io.cairn.input.FieldSink;
import io.cairn.input.FieldSink.Syntax;
import io.cairn.input.InputFile;
import io.cairn.input.Records;
import io.cairn.scan.Tags;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.RowKey;
import io.cairn.schema.Schema;
import io.cairn.write.CellColumn;
import io.cairn.write.Duplicates;
import io.cairn.write.Nulls;
import io.cairn.write.PackedRow;
import io.cairn.write.RowLayout;
import io.cairn.write.RowPacker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Fields to raw cells, by ImportTsv's rules: a short line loads, and a long one is bad.
 *
 * @param fieldOfColumn for each column of the layout, the field that fills it
 * @param timestampField like {@code ttlField}, -1 if there is none
 */
record ImportTsvConversion(
    RowLayout layout,
    List<Integer> fieldOfColumn,
    int fieldCount,
    int keyField,
    int timestampField,
    int ttlField,
    boolean skipsEmpty)
    implements Conversion {

  private static final String KEY = "HBASE_ROW_KEY";
  private static final String TIMESTAMP = "HBASE_TS_KEY";
  private static final String TTL = "HBASE_CELL_TTL";

  static ImportTsvConversion parse(String text, boolean skipsEmpty) {
    List<String> specs = Arrays.stream(text.split(",", -1)).map(String::strip).toList();
    TreeMap<CellColumn, Integer> fields = new TreeMap<>();
    for (int i = 0; i < specs.size(); i++) {
      String spec = specs.get(i);
      if (spec.equals("HBASE_ATTRIBUTES_KEY") || spec.equals("HBASE_CELL_VISIBILITY")) {
        throw new UsageException("importtsv.columns: " + spec + " is not supported");
      }
      String[] parts = spec.split(":", 2);
      CellColumn column =
          new CellColumn(
              ByteString.utf8(parts[0]), ByteString.utf8(parts.length > 1 ? parts[1] : ""));
      boolean special = List.of(KEY, TIMESTAMP, TTL).contains(spec);
      if (special ? specs.indexOf(spec) < i : fields.put(column, i) != null) {
        throw new UsageException("importtsv.columns names " + Names.quote(spec) + " twice");
      }
    }
    if (!specs.contains(KEY) || fields.isEmpty()) {
      throw new UsageException("importtsv.columns needs " + KEY + " and at least one column");
    }
    RowLayout layout =
        new RowLayout(
            new ArrayList<>(fields.keySet()),
            Duplicates.MERGE,
            specs.contains(TIMESTAMP),
            Nulls.KEEP,
            specs.contains(TTL));
    return new ImportTsvConversion(
        layout,
        List.copyOf(fields.values()),
        specs.size(),
        specs.indexOf(KEY),
        specs.indexOf(TIMESTAMP),
        specs.indexOf(TTL),
        skipsEmpty);
  }

  @Override
  public @Nullable Schema schema() {
    return null;
  }

  @Override
  public List<ByteString> replacedIn(String family) {
    return List.of();
  }

  @Override
  public boolean isWanted(String field) {
    return true;
  }

  @Override
  public boolean isKeyField(String field) {
    return true;
  }

  @Override
  public Converter open(InputFile file, Records records, boolean keysOnly) {
    return new LineConverter(records);
  }

  @Override
  public Surveyor surveyor(InputFile file, Records records, Survey survey) {
    throw new IllegalStateException("raw lines hold no surprise");
  }

  private final class LineConverter implements Converter, FieldSink {
    private final Records records;
    private final RowPacker packer = new RowPacker(layout);
    private final int[] order = fieldOfColumn.stream().mapToInt(i -> i).toArray();
    private final ByteView[] fields = new ByteView[fieldCount];
    private final ByteBuilder tags = new ByteBuilder();
    private int count;

    LineConverter(Records records) {
      this.records = records;
      Arrays.setAll(fields, i -> new ByteView());
    }

    @Override
    public void text(int field, ByteView text, Syntax syntax) {
      if (field == fields.length) {
        throw new BadRecordException("the line has more than " + fields.length + " fields");
      }
      fields[field].set(text);
      count = field + 1;
    }

    @Override
    public void value(int field, ColumnVector values, int row) {
      throw new IllegalStateException("raw lines have no types");
    }

    @Override
    public ByteView key() {
      records.read(this);
      if (count == 1) {
        throw new BadRecordException("the line has no separator");
      }
      ByteView key = required(keyField, "row key");
      RowKey.checkLength(key.length());
      return key;
    }

    @Override
    public PackedRow convert(long origin) {
      ByteView key = key();
      packer.startKey().put(key);
      packer.endKey(timestampField < 0 ? 0 : number(timestampField, "timestamp"));
      long ttl = ttlField < 0 ? 0 : ttl();
      tags.clear();
      if (ttl > 0) {
        Tags.putTtl(tags, ttl);
      }
      packer.endOrder(origin, tags.view());
      boolean anyCell = false;
      for (int column = 0; column < order.length; column++) {
        if (order[column] < count && !(skipsEmpty && fields[order[column]].isEmpty())) {
          packer.startCell(column).put(fields[order[column]]);
          packer.endCell();
          anyCell = true;
        }
      }
      if (!anyCell) {
        throw new BadRecordException("the line has no value for any column");
      }
      return packer.finish();
    }

    private ByteView required(int field, String what) {
      if (field >= count) {
        throw new BadRecordException("the line ends before its " + what);
      }
      return fields[field];
    }

    /** ImportTsv wants the eight bytes of a long here. Digits are taken too, as users expect. */
    private long ttl() {
      ByteView field = required(ttlField, "cell TTL");
      boolean binary = field.length() == Long.BYTES && field.byteAt(0) <= 0;
      return binary ? field.prefix() : number(ttlField, "cell TTL");
    }

    private long number(int field, String what) {
      String text = required(field, what).toUtf8();
      try {
        return Long.parseLong(text);
      } catch (NumberFormatException e) {
        throw new BadRecordException(Names.quote(text) + " is not a valid " + what);
      }
    }
  }
}
