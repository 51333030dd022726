package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.load.Survey.Finding;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnType;
import io.cairn.schema.Ddl;
import io.cairn.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles a load's schema from the destination, the user's words and the input, in that order. */
final class SchemaChoice {
  private final ColumnOptions options;
  private final @Nullable String key;
  private final @Nullable Schema kept;
  private final List<Column> declared;
  private final ColumnsByName typed;

  /** The columns that keep their type and family when an overwrite leaves the key as it is. */
  private final ColumnsByName inherited;

  /**
   * @param present the destination's schema, if it has one
   * @param replaceable whether the options may differ from that schema, and then replace it
   */
  SchemaChoice(ColumnOptions options, @Nullable Schema present, boolean replaceable) {
    if (options.ddl() != null && options.types() != null) {
      throw new UsageException("--schema gives every type, so --types cannot go with it");
    }
    this.options = options;
    this.declared = options.ddl() == null ? List.of() : Ddl.parse(options.ddl());
    this.typed =
        new ColumnsByName(options.types() == null ? List.of() : Ddl.parse(options.types()));
    this.kept = replaceable && options.definesTable() ? null : present;
    this.key = options.key() == null && present != null ? present.keyText() : options.key();
    this.inherited =
        new ColumnsByName(
            present != null && kept == null && isKeyOf(present, key)
                ? present.columns()
                : List.of());
    if (kept != null) {
      checkAgainst(kept);
    }
  }

  static boolean isKeyOf(Schema schema, @Nullable String key) {
    return key != null
        && key.replaceAll("\\s", "").equalsIgnoreCase(schema.keyText().replaceAll("\\s", ""));
  }

  /**
   * The columns to which the user gives a type or a family, if the input decides which there are.
   */
  List<String> namedColumns() {
    return knownColumns().isEmpty()
        ? Stream.concat(
                typed.list().stream().map(Column::name), options.families().keySet().stream())
            .toList()
        : List.of();
  }

  private Optional<Column> given(String name) {
    return typed
        .find(name)
        .or(
            () ->
                inherited
                    .find(name)
                    .map(
                        column ->
                            column.isKey() ? Column.of(column.name(), column.type()) : column));
  }

  /** The columns, if they do not depend on the input. */
  List<Column> knownColumns() {
    return kept == null ? declared : kept.columns();
  }

  /** Whether this column's type comes from its values. */
  boolean infers(String column) {
    return knownColumns().isEmpty() && given(column).isEmpty();
  }

  /**
   * @param stored the findings for the input's columns that are to be stored
   */
  Schema resolve(List<Finding> stored) {
    if (kept != null) {
      return kept;
    }
    List<Column> columns = new ArrayList<>(declared);
    if (declared.isEmpty()) {
      for (Finding finding : stored) {
        columns.add(given(finding.name).orElseGet(() -> Column.of(finding.name, finding.type())));
      }
      columns.sort(Comparator.comparingInt(column -> inherited.positionOf(column.name())));
    }
    ColumnsByName named = new ColumnsByName(columns);
    typed.list().forEach(column -> named.require(column.name()));
    options
        .families()
        .forEach(
            (name, family) -> {
              Column column = named.require(name);
              columns.set(
                  named.positionOf(name),
                  Column.of(column.name(), column.type(), ByteString.utf8(family)));
            });
    if (key == null) {
      throw new UsageException(
          "a new table needs a key: name the columns that identify a row, such as --key "
              + Names.quote(Ddl.likelyKey(columns)));
    }
    return Schema.of(columns, key);
  }

  /** The same command must work a second time, so what agrees with the table is let through. */
  private void checkAgainst(Schema schema) {
    ColumnsByName present = new ColumnsByName(schema.columns());
    List<Column> named = new ArrayList<>(declared);
    named.addAll(typed.list());
    for (Column column : named) {
      ColumnType type = present.require(column.name()).type();
      if (!type.equals(column.type())) {
        throw differs("its column " + Names.quote(column.name()) + " is " + type);
      }
      if (!column.address().family().equals(Column.DEFAULT_FAMILY)) {
        checkFamily(present, column.name(), column.address().family());
      }
    }
    options
        .families()
        .forEach((name, family) -> checkFamily(present, name, ByteString.utf8(family)));
    if (options.key() != null
        && !Schema.of(schema.columns(), options.key()).key().equals(schema.key())) {
      throw differs("its key is " + Names.quote(schema.keyText()));
    }
  }

  private static void checkFamily(ColumnsByName present, String name, ByteString family) {
    Column column = present.require(name);
    if (!column.isKey() && !Objects.equals(column.address().family(), family)) {
      throw differs("its column " + Names.quote(name) + " is at " + column.address());
    }
  }

  private static UsageException differs(String how) {
    return new UsageException("the table exists, and " + how + "; --overwrite would replace it");
  }
}
