package io.cairn.schema;

import static java.util.stream.Collectors.joining;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.SplitPoints;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.LongStream;

/** A row key: its parts, one after another. Batches here hold every column of the schema. */
public record RowKey(List<KeyPart> parts) implements Serializable {
  public RowKey {
    parts = List.copyOf(parts);
  }

  /** The positions of the key's columns, in key order. */
  public List<Integer> columns() {
    return parts.stream()
        .filter(ColumnPart.class::isInstance)
        .map(part -> ((ColumnPart) part).column())
        .toList();
  }

  /** The number of buckets of a key that begins with {@code bucket} or {@code hash}, or else 0. */
  public long buckets() {
    return parts.get(0) instanceof HashPart hash ? hash.buckets() : 0;
  }

  /**
   * Cuts a key that has {@link #buckets} between them, into as many even regions as are asked for,
   * but no more than there are buckets.
   */
  public SplitPoints bucketBoundaries(int regions) {
    HashPart hash = (HashPart) parts.get(0);
    long count = Math.min(regions, hash.buckets());
    return SplitPoints.of(
        LongStream.range(1, count)
            .mapToObj(i -> hash.bytesOf(i * hash.buckets() / count))
            .toList());
  }

  /** Where a bucket begins, for a key that has {@link #buckets}; the text is its number. */
  public ByteString parseBucket(String text) {
    HashPart hash = (HashPart) parts.get(0);
    if (!text.matches("[0-9]{1,10}") || Long.parseLong(text) >= hash.buckets()) {
      throw new UsageException(
          "the key begins with a hash, so give a bucket from 0 to " + (hash.buckets() - 1));
    }
    return hash.bytesOf(Long.parseLong(text));
  }

  /** Refuses a key that can be read but not made. */
  public void checkWritable() {
    for (KeyPart part : parts) {
      if (part instanceof SaltPart salt) {
        throw salt.cannotCompute();
      }
    }
  }

  /** Whether values that SQL calls equal have one key, which {@link #encode} can make. */
  public boolean followsFromValues(List<Column> columns) {
    return parts.stream().noneMatch(SaltPart.class::isInstance)
        && columns().stream().noneMatch(column -> columns.get(column).type().isFloatingPoint())
        && parts.stream().allMatch(part -> !(part instanceof MappedPart it) || it.hasOneForm());
  }

  /** Whether the key is nothing but the bytes of one string or binary column. */
  public boolean isPlainBytes() {
    return parts.size() == 1 && parts.get(0) instanceof OrderedBytes part && !part.terminated();
  }

  /**
   * Appends the key of a row whose key columns are not NULL.
   *
   * @throws BadValueException if no row can have this key
   */
  public void encode(ColumnBatch batch, int row, ByteBuilder key) {
    int start = key.length();
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).encode(batch, row, key);
    }
    checkLength(key.length() - start);
  }

  /** Refuses the length of a key that no row can have. */
  public static void checkLength(int length) {
    if (length == 0) {
      throw new BadValueException("the row key is empty");
    }
    if (length > Cell.MAX_ROW_LENGTH) {
      throw new BadValueException(
          "the row key has " + length + " bytes; the limit is " + Cell.MAX_ROW_LENGTH);
    }
  }

  /**
   * Reads a key into the vectors of its columns, which are indexed by schema position.
   *
   * @throws BadValueException if the key does not have this shape
   */
  public void decode(ByteView key, ColumnVector[] vectors, int row) {
    int position = key.offset();
    for (int i = 0; i < parts.size(); i++) {
      position = parts.get(i).decode(key, position, vectors, row);
    }
    if (position != key.end()) {
      throw new BadValueException(
          "the key has " + (key.end() - position) + " bytes after its last part");
    }
  }

  /** The key, or the start of one, for the values of the first key columns as users type them. */
  public ByteString parse(List<Column> columns, List<String> values) {
    if (values.size() > columns().size()) {
      throw new UsageException(
          values.size() + " values are too many for the key (" + describe(columns) + ")");
    }
    List<Integer> given = columns().subList(0, values.size());
    ColumnBatch row = new ColumnBatch(columns.stream().map(Column::type).toList(), 1);
    for (int i = 0; i < given.size(); i++) {
      ByteView text = ByteString.utf8(values.get(i)).view();
      ColumnVector value = row.vector(given.get(i));
      naming(columns.get(given.get(i)), () -> parseValue(text, value));
    }
    ByteBuilder key = new ByteBuilder();
    int remaining = given.size();
    for (KeyPart part : parts) {
      if (remaining == 0 && given.size() < columns().size()) {
        break;
      }
      if (part instanceof ColumnPart held) {
        naming(columns.get(held.column()), () -> held.encode(row, 0, key));
        remaining--;
      } else if (part instanceof HashPart hash && !given.containsAll(hash.columns())) {
        throw new UsageException(
            "give a value for every column of " + Names.printable(hash.describe(columns)));
      } else {
        part.encode(row, 0, key);
      }
    }
    return key.copy();
  }

  private static void parseValue(ByteView text, ColumnVector value) {
    ValueParser.DEFAULT.parse(text, value, 0);
    if (value.isNull(0)) {
      throw new BadValueException("the value is blank");
    }
  }

  private static void naming(Column column, Runnable step) {
    try {
      step.run();
    } catch (BadValueException e) {
      throw new UsageException("key column " + Names.quote(column.name()) + ": " + e.getMessage());
    }
  }

  /** A key for people to read: its values, or its bytes if it is not a whole key of this shape. */
  public String format(List<Column> columns, ByteView key) {
    ColumnVector[] vectors =
        columns.stream().map(c -> new ColumnVector(c.type(), 1)).toArray(ColumnVector[]::new);
    try {
      decode(key, vectors, 0);
    } catch (BadValueException e) {
      return key.toString();
    }
    return Names.printable(
        columns().stream().map(i -> ValueText.format(vectors[i], 0)).collect(joining(", ")));
  }

  String describe(List<Column> columns) {
    return parts.stream().map(part -> part.describe(columns)).collect(joining(", "));
  }
}
