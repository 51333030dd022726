package io.cairn.cli.shell.syntax;

import io.cairn.api.Compare;
import io.cairn.api.Filter;
import io.cairn.api.Match;
import io.cairn.cli.shell.syntax.Value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The filters and comparators that HBase's filter language has names for. */
final class NamedFilters {
  private static final Map<String, Compare> OPERATORS =
      Map.of(
          "<", Compare.LESS,
          "<=", Compare.AT_MOST,
          "=", Compare.EQUAL,
          "!=", Compare.NOT_EQUAL,
          ">=", Compare.AT_LEAST,
          ">", Compare.GREATER);
  private static final List<String> COMPARATORS =
      List.of("binary", "binaryprefix", "substring", "regexstring", "regexstringnocase");
  private static final Map<String, Form> FORMS = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** No counts of arguments means any count. */
  private record Form(String usage, Function<NamedFilters, Filter> maker, List<Integer> counts) {}

  static {
    String match = "OPERATOR, COMPARATOR";
    String column = "FAMILY, QUALIFIER, ";
    String flags = "[, DROP_IF_MISSING, NEWEST_ONLY]";
    form("KeyOnlyFilter", "[LENGTH_AS_VALUE]", NamedFilters::keyOnly, 0, 1);
    form("FirstKeyOnlyFilter", "", f -> Filter.firstKeyOnly(), 0);
    form("PrefixFilter", "PREFIX", f -> Filter.prefix(f.bytes(0)), 1);
    form("InclusiveStopFilter", "ROW", NamedFilters::inclusiveStop, 1);
    form("PageFilter", "ROWS", f -> Filter.page(f.get(0).number(0, Long.MAX_VALUE)), 1);
    form("RowFilter", match, f -> Filter.row(f.match(0)), 2);
    form("FamilyFilter", match, f -> Filter.family(f.match(0)), 2);
    form("QualifierFilter", match, f -> Filter.qualifier(f.match(0)), 2);
    form("ValueFilter", match, f -> Filter.value(f.match(0)), 2);
    form("TimestampsFilter", "", NamedFilters::timestamps);
    form("ColumnPrefixFilter", "PREFIX", NamedFilters::columnPrefixes, 1);
    form("MultipleColumnPrefixFilter", "", NamedFilters::columnPrefixes);
    form("ColumnRangeFilter", "LEAST, INCLUDED, MOST, INCLUDED", NamedFilters::columnRange, 4);
    form("ColumnCountGetFilter", "LIMIT", f -> Filter.columns(0, f.get(0).integer(0)), 1);
    form(
        "ColumnPaginationFilter",
        "LIMIT, OFFSET",
        f -> Filter.columns(f.get(1).integer(0), f.get(0).integer(0)),
        2);
    form("ColumnValueFilter", column + match, f -> f.column().and(Filter.value(f.match(2))), 4);
    form("SingleColumnValueFilter", column + match + flags, NamedFilters::columnValue, 4, 6);
    form(
        "SingleColumnValueExcludeFilter",
        column + match + flags,
        f -> f.columnValue().and(f.otherColumns()),
        4,
        6);
    form(
        "DependentColumnFilter",
        "FAMILY, QUALIFIER[, DROP_COLUMN[, " + match + "]]",
        NamedFilters::dependent,
        2,
        3,
        5);
  }

  private final List<Value> arguments;
  private final boolean reversed;

  private NamedFilters(List<Value> arguments, boolean reversed) {
    this.arguments = arguments;
    this.reversed = reversed;
  }

  private static void form(
      String name, String usage, Function<NamedFilters, Filter> maker, Integer... counts) {
    FORMS.put(name, new Form(name + "(" + usage + ")", maker, List.of(counts)));
  }

  static Filter make(Value name, List<Value> arguments, boolean reversed) {
    Form form = FORMS.get(name.word());
    if (form == null) {
      throw name.unknown("filter", FORMS.keySet());
    }
    if (!form.counts().isEmpty() && !form.counts().contains(arguments.size())) {
      throw name.mistake("this filter is written " + form.usage());
    }
    return form.maker().apply(new NamedFilters(arguments, reversed));
  }

  private Value get(int index) {
    return arguments.get(index);
  }

  private byte[] bytes(int index) {
    if (!get(index).is(Kind.STRING)) {
      throw get(index).expected("a string in single quotes");
    }
    return get(index).bytes();
  }

  private Filter keyOnly() {
    return !arguments.isEmpty() && get(0).flag() ? Filter.valueLengths() : Filter.keyOnly();
  }

  private Filter inclusiveStop() {
    return Filter.row(Match.of(reversed ? Compare.AT_LEAST : Compare.AT_MOST, bytes(0)));
  }

  private Filter timestamps() {
    return Filter.timestamps(arguments.stream().mapToLong(Value::timestamp).toArray());
  }

  private Filter columnPrefixes() {
    List<Filter> each = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      each.add(Filter.qualifier(Match.prefix(Compare.EQUAL, bytes(i))));
    }
    return each.isEmpty() ? Filter.all(each) : Filter.any(each);
  }

  private Filter columnRange() {
    Match least =
        Match.of(
            get(1).flag() || bytes(0).length == 0 ? Compare.AT_LEAST : Compare.GREATER, bytes(0));
    Match most = Match.of(get(3).flag() ? Compare.AT_MOST : Compare.LESS, bytes(2));
    boolean open = bytes(2).length == 0;
    return Filter.qualifier(name -> least.test(name) && (open || most.test(name)));
  }

  private Filter column() {
    return Filter.family(Match.equalTo(bytes(0))).and(Filter.qualifier(Match.equalTo(bytes(1))));
  }

  private Filter otherColumns() {
    return Filter.family(Match.equalTo(bytes(0)).negate())
        .or(Filter.qualifier(Match.equalTo(bytes(1)).negate()));
  }

  private Filter columnValue() {
    Filter.ColumnValue test = Filter.columnValue(get(0).text(), bytes(1), match(2));
    if (arguments.size() > 4) {
      test = get(4).flag() ? test.required() : test;
      test = get(5).flag() ? test : test.anyVersion();
    }
    return test;
  }

  private Filter dependent() {
    Filter reference = arguments.size() > 3 ? column().and(Filter.value(match(3))) : column();
    Filter together = Filter.sameTimestampAs(reference);
    return arguments.size() > 2 && get(2).flag() ? together.and(otherColumns()) : together;
  }

  /** An operator, and the comparator after it, such as {@code 'binary:abc'}. */
  private Match match(int index) {
    Compare compare = OPERATORS.get(get(index).word());
    if (compare == null) {
      throw get(index).expected("one of < <= = != >= >");
    }
    Value comparator = get(index + 1);
    byte[] all = bytes(index + 1);
    int colon = comparator.indexOf(':', 0);
    if (colon < 0) {
      throw comparator.expected("a comparator and its operand, such as 'binary:abc'");
    }
    Value type = comparator.part(0, colon);
    Value operand = comparator.part(colon + 1, all.length);
    return switch (type.word().toLowerCase(Locale.ROOT)) {
      case "binary" -> Match.of(compare, operand.bytes());
      case "binaryprefix" -> Match.prefix(compare, operand.bytes());
      case "substring" -> equality(index, compare, Match.containing(operand.word()));
      case "regexstring" -> equality(index, compare, regex(operand, 0));
      case "regexstringnocase" ->
          equality(index, compare, regex(operand, Pattern.CASE_INSENSITIVE));
      default -> throw type.unknown("comparator", COMPARATORS);
    };
  }

  private Match equality(int operator, Compare compare, Match match) {
    if (compare != Compare.EQUAL && compare != Compare.NOT_EQUAL) {
      throw get(operator).mistake("this comparator takes only = and !=");
    }
    return compare == Compare.EQUAL ? match : match.negate();
  }

  private static Match regex(Value pattern, int flags) {
    return Match.regex(pattern.pattern(flags | Pattern.DOTALL));
  }
}
