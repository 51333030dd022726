package io.cairn.parquet;

import io.cairn.schema.ColumnType;
import io.cairn.schema.ColumnVector;
import java.util.ArrayList;
import java.util.List;

/**
 * One Parquet column of a nested vector. It has a pair of levels for each value, and for each NULL
 * or empty collection on the way to one: the repetition level tells which collection the pair
 * continues, and the definition level how much of the way is there.
 */
final class NestedLeaf {
  /** A vector on the way, with the definition level that it has where it is not NULL. */
  private record Step(ColumnVector vector, int definition, int repetition) {}

  private final Step[] way;
  private int[] repetitions = {};
  private int[] definitions = {};
  private int[] rows = {};
  private int levelCount;
  private int valueCount;

  private NestedLeaf(List<Step> way) {
    this.way = way.toArray(Step[]::new);
  }

  /** The leaves in the order of the Parquet schema. */
  static List<NestedLeaf> allOf(ColumnVector vector, boolean nullable) {
    List<NestedLeaf> leaves = new ArrayList<>();
    collect(new ArrayList<>(), new Step(vector, nullable ? 1 : 0, 0), leaves);
    return leaves;
  }

  private static void collect(List<Step> way, Step step, List<NestedLeaf> leaves) {
    way.add(step);
    ColumnType type = step.vector().type();
    if (!type.isNested()) {
      leaves.add(new NestedLeaf(way));
    }
    int repeated = type.isStruct() ? 0 : 1;
    for (int part = 0; part < type.parts().size(); part++) {
      int optional = type.isMap() && part == 0 ? 0 : 1;
      int definition = step.definition() + repeated + optional;
      collect(
          way,
          new Step(step.vector().part(part), definition, step.repetition() + repeated),
          leaves);
    }
    way.remove(way.size() - 1);
  }

  ColumnVector values() {
    return way[way.length - 1].vector();
  }

  int mostLevels(int rowCount) {
    int most = rowCount;
    for (Step step : way) {
      most += step.vector().partRows(0);
    }
    return most;
  }

  /** Fills in the levels, and the rows of {@link #values} that are written. */
  void shred(int rowCount, int[] repetitions, int[] definitions, int[] rows) {
    this.repetitions = repetitions;
    this.definitions = definitions;
    this.rows = rows;
    for (int row = 0; row < rowCount; row++) {
      descend(0, row, 0);
    }
  }

  private void descend(int depth, int row, int repetition) {
    Step step = way[depth];
    ColumnVector vector = step.vector();
    if (vector.isNull(row)) {
      add(repetition, step.definition() - 1);
    } else if (depth == way.length - 1) {
      add(repetition, step.definition());
      rows[valueCount++] = row;
    } else if (vector.type().isStruct()) {
      descend(depth + 1, row, repetition);
    } else if (vector.length(row) == 0) {
      add(repetition, step.definition());
    } else {
      for (int i = 0; i < vector.length(row); i++) {
        descend(depth + 1, vector.offset(row) + i, i == 0 ? repetition : step.repetition() + 1);
      }
    }
  }

  private void add(int repetition, int definition) {
    repetitions[levelCount] = repetition;
    definitions[levelCount++] = definition;
  }

  int levelCount() {
    return levelCount;
  }

  int valueCount() {
    return valueCount;
  }
}
