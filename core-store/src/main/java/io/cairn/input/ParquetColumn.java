package io.cairn.input;

import io.cairn.cell.ByteString;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.schema.BadValueException;
import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** One flat Parquet column, as values of the Cairn type that holds all of them. */
final class ParquetColumn {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private record Conversion(ColumnType type, BiConsumer<ValuesReader, ColumnVector> reader) {}

  private final Records.Field field;
  private final BiConsumer<ValuesReader, ColumnVector> conversion;
  private final ColumnVector value;
  private @Nullable ColumnPages pages;
  private boolean present;
  private @Nullable String fault;

  ParquetColumn(InputFile file, Type type, ZoneId zone) {
    boolean flat = type.isPrimitive() && !type.isRepetition(Type.Repetition.REPEATED);
    Conversion found = flat ? conversion(type.asPrimitiveType(), zone) : null;
    if (found == null) {
      throw new CairnException(
          "%s: column %s is %s, which no column type holds; leave it out with --skip"
              .formatted(
                  file,
                  Names.quote(type.getName()),
                  flat ? type.getLogicalTypeAnnotation() : "nested"));
    }
    this.field = new Records.Field(type.getName(), found.type());
    this.conversion = found.reader();
    this.value = new ColumnVector(found.type(), 1);
  }

  Records.Field field() {
    return field;
  }

  /** Moves to before the first row of a row group. */
  void start(ColumnPages pages) {
    this.pages = pages;
  }

  /** Passes over some rows, and decodes the one after them. */
  void advance(long skipped) throws IOException {
    ColumnPages rows = Objects.requireNonNull(pages);
    rows.skip(skipped);
    ValuesReader decoder = rows.next();
    present = decoder != null;
    fault = null;
    if (decoder != null) {
      value.clear();
      try {
        conversion.accept(decoder, value);
      } catch (BadValueException e) {
        fault = String.valueOf(e.getMessage());
      }
    }
  }

  /**
   * Whether the current row has a {@link #value}.
   *
   * @throws BadRecordException if it has one that its type cannot hold
   */
  boolean hasValue() {
    if (fault != null) {
      throw new BadRecordException(field.name(), fault);
    }
    return present;
  }

  ColumnVector value() {
    return value;
  }

  private static @Nullable Conversion conversion(PrimitiveType type, ZoneId zone) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical == null) {
      return plain(type);
    }
    if (logical instanceof IntLogicalTypeAnnotation integer) {
      return integer(integer.getBitWidth(), integer.isSigned());
    }
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal.getPrecision() > ColumnType.MAX_PRECISION
          ? null
          : decimal(type, ColumnType.decimal(decimal.getPrecision(), decimal.getScale()));
    }
    if (logical instanceof DateLogicalTypeAnnotation) {
      return new Conversion(ColumnType.DATE, ParquetColumn::readInt);
    }
    if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      Conversion inUtc = timestamp(timestamp.getUnit());
      return timestamp.isAdjustedToUTC() || zone.equals(ZoneOffset.UTC)
          ? inUtc
          : inZone(inUtc, zone);
    }
    if (logical instanceof UUIDLogicalTypeAnnotation) {
      return new Conversion(ColumnType.STRING, ParquetColumn::readUuid);
    }
    boolean text =
        logical instanceof StringLogicalTypeAnnotation
            || logical instanceof EnumLogicalTypeAnnotation
            || logical instanceof JsonLogicalTypeAnnotation;
    return text ? new Conversion(ColumnType.STRING, ParquetColumn::readBytes) : null;
  }

  private static Conversion plain(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN ->
          new Conversion(ColumnType.BOOLEAN, (in, out) -> out.setLong(0, in.readBoolean() ? 1 : 0));
      case INT32 -> integer(Integer.SIZE, true);
      case INT64 -> integer(Long.SIZE, true);
      case INT96 -> new Conversion(ColumnType.TIMESTAMP, ParquetColumn::readInt96);
      case FLOAT -> new Conversion(ColumnType.FLOAT, (in, out) -> out.setFloat(0, in.readFloat()));
      case DOUBLE ->
          new Conversion(ColumnType.DOUBLE, (in, out) -> out.setDouble(0, in.readDouble()));
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          new Conversion(ColumnType.BINARY, ParquetColumn::readBytes);
    };
  }

  /** An unsigned integer takes the next wider type. */
  private static Conversion integer(int bits, boolean signed) {
    return switch (signed ? bits : 2 * bits) {
      case 8 -> new Conversion(ColumnType.TINYINT, ParquetColumn::readInt);
      case 16 -> new Conversion(ColumnType.SMALLINT, ParquetColumn::readInt);
      case 32 -> new Conversion(ColumnType.INT, ParquetColumn::readInt);
      case 64 ->
          new Conversion(
              ColumnType.BIGINT,
              (in, out) ->
                  out.setLong(
                      0, signed ? in.readLong() : Integer.toUnsignedLong(in.readInteger())));
      default ->
          new Conversion(
              ColumnType.decimal(20, 0),
              (in, out) -> out.setDecimal(0, new BigDecimal(Long.toUnsignedString(in.readLong()))));
    };
  }

  private static Conversion decimal(PrimitiveType stored, ColumnType type) {
    int scale = type.scale();
    return new Conversion(
        type,
        switch (stored.getPrimitiveTypeName()) {
          case INT32 -> (in, out) -> out.setDecimal(0, BigDecimal.valueOf(in.readInteger(), scale));
          case INT64 -> (in, out) -> out.setDecimal(0, BigDecimal.valueOf(in.readLong(), scale));
          default ->
              (in, out) ->
                  out.setDecimal(
                      0, new BigDecimal(new BigInteger(in.readBytes().getBytes()), scale));
        });
  }

  private static Conversion timestamp(LogicalTypeAnnotation.TimeUnit unit) {
    return new Conversion(
        ColumnType.TIMESTAMP,
        switch (unit) {
          case MILLIS -> (in, out) -> out.setObject(0, Instant.ofEpochMilli(in.readLong()));
          case MICROS -> (in, out) -> out.setLong(0, in.readLong());
          case NANOS -> (in, out) -> out.setObject(0, Instant.EPOCH.plusNanos(in.readLong()));
        });
  }

  private static Conversion inZone(Conversion inUtc, ZoneId zone) {
    return new Conversion(
        ColumnType.TIMESTAMP,
        inUtc
            .reader()
            .andThen(
                (in, out) -> {
                  Instant asIfUtc = Instant.EPOCH.plus(out.getLong(0), ChronoUnit.MICROS);
                  out.setObject(
                      0, asIfUtc.atZone(ZoneOffset.UTC).withZoneSameLocal(zone).toInstant());
                }));
  }

  private static void readInt(ValuesReader in, ColumnVector out) {
    out.setLong(0, in.readInteger());
  }

  private static void readBytes(ValuesReader in, ColumnVector out) {
    ByteBuffer bytes = in.readBytes().toByteBuffer();
    out.setBytes(0, bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
  }

  private static void readUuid(ValuesReader in, ColumnVector out) {
    ByteBuffer bytes = in.readBytes().toByteBuffer();
    out.setBytes(0, ByteString.utf8(new UUID(bytes.getLong(), bytes.getLong()).toString()).view());
  }

  /** Nanoseconds of the day, then the Julian day, both little-endian. */
  private static void readInt96(ValuesReader in, ColumnVector out) {
    ByteBuffer bytes = in.readBytes().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    Instant time = Instant.EPOCH.plusNanos(bytes.getLong());
    out.setObject(0, time.plus(bytes.getInt() - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS));
  }
}
