package io.cairn.it.fuzz;

import static io.cairn.it.fuzz.Fuzzer.isAccepted;

import io.cairn.cli.shell.syntax.FilterParser;
import io.cairn.cli.shell.syntax.Mistake;
import io.cairn.cli.shell.syntax.Parser;
import io.cairn.cli.shell.syntax.Script;
import io.cairn.cli.shell.syntax.Statement;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.error.CairnException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;

/** Statements of the shell, every string of which is also read as a filter. None is run. */
final class ShellScripts implements Target {
  @Override
  public List<byte[]> seeds() {
    return Target.utf8(
        "t = create 'ns:t', {NAME => 'f', VERSIONS => 3}, SPLITS => ['a', \"\\x00\\n\\101\"] # note\n",
        "t.put 'row', 'f:q', \"caf\\u00e9\", 1_000; get('t', 'r', {COLUMN => ['f:q'], TIMERANGE => [0, 9]})",
        "scan 't', FILTER => \"PrefixFilter('a') AND (SKIP ValueFilter(!=, 'binary:it''s') OR KeyOnlyFilter())\"",
        "scan 't', REVERSED => true,\n FILTER => \"SingleColumnValueFilter('f', 'q', =, 'regexstring:a.*', true, false)\"",
        "scan 't', {FILTER => \"WHILE ColumnRangeFilter('a', true, 'z', false) AND TimestampsFilter(1, 2)\"}");
  }

  @Override
  public void run(byte[] input) throws IOException {
    Script script = new Script(new ByteArrayInputStream(input));
    Parser parser = new Parser(script);
    try {
      for (Statement statement; (statement = parser.next()) != null; ) {
        for (Value argument : statement.arguments()) {
          use(argument, script);
        }
      }
    } catch (Mistake e) {
      throw new CairnException(script.pointAt(e));
    }
  }

  private static void use(Value value, Script script) throws IOException {
    for (Value item : value.items()) {
      use(item, script);
    }
    List<Runnable> uses =
        List.of(() -> FilterParser.parse(value, false), value::timestamp, value::text);
    for (Runnable use : uses) {
      isAccepted(
          () -> {
            try {
              use.run();
            } catch (Mistake e) {
              throw new CairnException(script.pointAt(e));
            }
          });
    }
  }
}
