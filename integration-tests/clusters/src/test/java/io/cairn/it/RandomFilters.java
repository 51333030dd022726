package io.cairn.it;

import io.cairn.api.Compare;
import io.cairn.api.Filter;
import io.cairn.api.Match;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.filter.BinaryComparator;
import org.apache.hadoop.hbase.filter.BinaryPrefixComparator;
import org.apache.hadoop.hbase.filter.ByteArrayComparable;
import org.apache.hadoop.hbase.filter.FamilyFilter;
import org.apache.hadoop.hbase.filter.FilterBase;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.filter.PrefixFilter;
import org.apache.hadoop.hbase.filter.QualifierFilter;
import org.apache.hadoop.hbase.filter.RegexStringComparator;
import org.apache.hadoop.hbase.filter.RowFilter;
import org.apache.hadoop.hbase.filter.SingleColumnValueFilter;
import org.apache.hadoop.hbase.filter.SubstringComparator;
import org.apache.hadoop.hbase.filter.TimestampsFilter;
import org.apache.hadoop.hbase.filter.ValueFilter;
import org.apache.hadoop.hbase.util.Bytes;

/** Filters, and AND and OR lists of them, for the rows of some {@link RandomRequests}. */
final class RandomFilters {
  private record Comparison(CompareOperator operator, ByteArrayComparable operand, Match match) {}

  private final RandomRequests random;

  RandomFilters(RandomRequests random) {
    this.random = random;
  }

  private static CompareOperator operator(Compare compare) {
    return switch (compare) {
      case LESS -> CompareOperator.LESS;
      case AT_MOST -> CompareOperator.LESS_OR_EQUAL;
      case EQUAL -> CompareOperator.EQUAL;
      case NOT_EQUAL -> CompareOperator.NOT_EQUAL;
      case AT_LEAST -> CompareOperator.GREATER_OR_EQUAL;
      case GREATER -> CompareOperator.GREATER;
    };
  }

  /** The operator with its two sides exchanged. */
  static CompareOperator mirrored(Compare compare) {
    return operator(
        switch (compare) {
          case LESS -> Compare.GREATER;
          case AT_MOST -> Compare.AT_LEAST;
          case AT_LEAST -> Compare.AT_MOST;
          case GREATER -> Compare.LESS;
          case EQUAL, NOT_EQUAL -> compare;
        });
  }

  /** Tests of keys and cells, at times followed by a filter that trims what they let through. */
  Twins<FilterBase, Filter> any() {
    Twins<FilterBase, Filter> tests = tree(2, () -> random.oneIn(4) ? ofKey() : ofCell());
    return switch (random.below(8)) {
      case 0 -> keyOnly();
      case 1 -> firstKeyOnly();
      case 2 -> list(true, List.of(tests, keyOnly()));
      case 3 -> list(true, List.of(tests, firstKeyOnly()));
      default -> tests;
    };
  }

  /** Tests that keep or drop whole rows. HBase shows them only the versions that it returns. */
  Twins<FilterBase, Filter> ofRows(boolean allVersions) {
    return tree(1, () -> random.oneIn(4) ? ofKey() : ofColumnValue(allVersions));
  }

  private Twins<FilterBase, Filter> tree(int depth, Supplier<Twins<FilterBase, Filter>> leaf) {
    if (depth == 0 || random.oneIn(2)) {
      return leaf.get();
    }
    return list(
        random.oneIn(2),
        Stream.generate(() -> tree(depth - 1, leaf)).limit(2 + random.below(2)).toList());
  }

  private static Twins<FilterBase, Filter> list(
      boolean all, List<Twins<FilterBase, Filter>> terms) {
    FilterList hbase =
        new FilterList(all ? FilterList.Operator.MUST_PASS_ALL : FilterList.Operator.MUST_PASS_ONE);
    terms.forEach(term -> hbase.addFilter(term.hbase()));
    List<Filter> cairn = terms.stream().map(Twins::cairn).toList();
    return new Twins<>(hbase, all ? Filter.all(cairn) : Filter.any(cairn));
  }

  private static Twins<FilterBase, Filter> keyOnly() {
    return new Twins<>(new KeyOnlyFilter(), Filter.keyOnly());
  }

  private static Twins<FilterBase, Filter> firstKeyOnly() {
    return new Twins<>(new FirstKeyOnlyFilter(), Filter.firstKeyOnly());
  }

  private Twins<FilterBase, Filter> ofKey() {
    if (random.oneIn(2)) {
      byte[] prefix = Bytes.head(random.row(), 1);
      return new Twins<>(new PrefixFilter(prefix), Filter.prefix(prefix));
    }
    Comparison key = comparison(random.row());
    return new Twins<>(new RowFilter(key.operator(), key.operand()), Filter.row(key.match()));
  }

  private Twins<FilterBase, Filter> ofCell() {
    switch (random.below(4)) {
      case 0 -> {
        Comparison name = comparison(Bytes.toBytes(random.pick(RandomRequests.FAMILIES)));
        return new Twins<>(
            new FamilyFilter(name.operator(), name.operand()), Filter.family(name.match()));
      }
      case 1 -> {
        Comparison name = comparison(random.qualifier());
        return new Twins<>(
            new QualifierFilter(name.operator(), name.operand()), Filter.qualifier(name.match()));
      }
      case 2 -> {
        Comparison value = comparison(random.value());
        return new Twins<>(
            new ValueFilter(value.operator(), value.operand()), Filter.value(value.match()));
      }
      default -> {
        long[] times = LongStream.generate(random::timestamp).limit(20).toArray();
        return new Twins<>(
            new TimestampsFilter(LongStream.of(times).boxed().toList()), Filter.timestamps(times));
      }
    }
  }

  private Twins<FilterBase, Filter> ofColumnValue(boolean allVersions) {
    String family = random.pick(RandomRequests.FAMILIES);
    byte[] qualifier = random.qualifier();
    Comparison value = comparison(random.value());
    var hbase =
        new SingleColumnValueFilter(
            Bytes.toBytes(family), qualifier, value.operator(), value.operand());
    Filter.ColumnValue cairn = Filter.columnValue(family, qualifier, value.match());
    hbase.setFilterIfMissing(random.oneIn(2));
    hbase.setLatestVersionOnly(!allVersions || random.oneIn(2));
    cairn = hbase.getFilterIfMissing() ? cairn.required() : cairn;
    return new Twins<>(hbase, hbase.getLatestVersionOnly() ? cairn : cairn.anyVersion());
  }

  private Comparison comparison(byte[] given) {
    Compare compare = random.pick(List.of(Compare.values()));
    return switch (random.below(8)) {
      case 0 ->
          new Comparison(
              CompareOperator.NOT_EQUAL,
              new SubstringComparator("A"),
              Match.containing("A").negate());
      case 1 ->
          new Comparison(
              CompareOperator.EQUAL,
              new RegexStringComparator("^[a-e]"),
              Match.regex(Pattern.compile("^[a-e]")));
      case 2, 3 ->
          new Comparison(
              operator(compare), new BinaryPrefixComparator(given), Match.prefix(compare, given));
      default ->
          new Comparison(operator(compare), new BinaryComparator(given), Match.of(compare, given));
    };
  }
}
