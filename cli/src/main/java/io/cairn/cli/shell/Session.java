package io.cairn.cli.shell;

import static java.util.Map.entry;

import io.cairn.cli.shell.syntax.Mistake;
import io.cairn.cli.shell.syntax.Parser;
import io.cairn.cli.shell.syntax.Script;
import io.cairn.cli.shell.syntax.Statement;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.cli.shell.syntax.Value.Kind;
import io.cairn.error.CairnException;
import io.cairn.error.Failures;
import io.cairn.upkeep.Occasion;
import io.cairn.warehouse.Warehouse;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Runs statements on a warehouse. Tables stay open while statements follow one another, and are
 * closed in a pause, so that a shell that is left alone keeps no other writer out.
 */
public final class Session implements Closeable {
  private static final long PAUSE_MILLIS = 2000;
  private static final Set<String> GIVE_A_TABLE = Set.of("create", "get_table");

  private interface Action {
    void run(Arguments arguments) throws IOException;
  }

  private final Looks looks = new Looks();
  private final PutQueue puts = new PutQueue();
  private final Tables tables;
  private final Printer printer;
  private final Map<String, Action> actions;
  private final Map<String, String> variables = new HashMap<>();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private long lastUse = System.nanoTime();
  private boolean ended;

  @SuppressWarnings("FutureReturnValueIgnored") // It reports its own failures.
  public Session(Warehouse warehouse, String version, Writer out, PrintWriter err) {
    tables = new Tables(warehouse, looks);
    printer = new Printer(out, err);
    actions = actions(version);
    timer.scheduleWithFixedDelay(
        this::closeTablesInAPause, PAUSE_MILLIS, PAUSE_MILLIS / 4, TimeUnit.MILLISECONDS);
  }

  private Map<String, Action> actions(String version) {
    TableStatements table = new TableStatements(tables, printer);
    NamespaceStatements namespace = new NamespaceStatements(tables, printer);
    ReadStatements read = new ReadStatements(tables, printer);
    WriteStatements write = new WriteStatements(tables, printer, puts);
    RegionStatements region = new RegionStatements(tables, printer);
    SnapshotStatements snapshot = new SnapshotStatements(tables, printer);
    return Map.ofEntries(
        entry("help", arguments -> Help.print(arguments, printer)),
        entry("version", arguments -> printer.line(version)),
        entry("exit", this::exit),
        entry("quit", this::exit),
        entry("create", table::create),
        entry("alter", table::alter),
        entry("describe", table::describe),
        entry("desc", table::describe),
        entry("list", table::list),
        entry("exists", table::exists),
        entry("get_table", table::getTable),
        entry("drop", table::drop),
        entry("truncate", arguments -> table.truncate(arguments, false)),
        entry("truncate_preserve", arguments -> table.truncate(arguments, true)),
        entry("disable", arguments -> table.setDisabled(arguments, true)),
        entry("enable", arguments -> table.setDisabled(arguments, false)),
        entry("is_disabled", arguments -> table.tellIfDisabled(arguments, true)),
        entry("is_enabled", arguments -> table.tellIfDisabled(arguments, false)),
        entry("create_namespace", namespace::create),
        entry("alter_namespace", namespace::alter),
        entry("describe_namespace", namespace::describe),
        entry("drop_namespace", namespace::drop),
        entry("list_namespace", namespace::list),
        entry("list_namespace_tables", namespace::listTables),
        entry("get", read::get),
        entry("get_counter", read::getCounter),
        entry("scan", read::scan),
        entry("count", read::count),
        entry("put", write::put),
        entry("delete", write::delete),
        entry("deleteall", write::deleteAll),
        entry("incr", write::incr),
        entry("append", write::append),
        entry("flush", region::flush),
        entry("compact", arguments -> region.compact(arguments, Occasion.MINOR)),
        entry("major_compact", arguments -> region.compact(arguments, Occasion.MAJOR)),
        entry("split", region::split),
        entry("merge_region", region::merge),
        entry("list_regions", region::list),
        entry("get_splits", region::listSplits),
        entry("snapshot", snapshot::take),
        entry("list_snapshots", snapshot::list),
        entry("delete_snapshot", snapshot::delete),
        entry("clone_snapshot", snapshot::cloneTo),
        entry("restore_snapshot", snapshot::restore));
  }

  /** Runs statements up to the end of the script or an {@code exit}. A failure names its line. */
  public void run(Script script) throws IOException {
    Parser parser = new Parser(script);
    Statement statement = null;
    script.beforeAwaitingText(this::writePuts);
    try {
      try {
        while (!ended && (statement = parser.next()) != null) {
          execute(statement, script);
          printer.out().flush();
        }
      } finally {
        // They came first, and so does their failure.
        writePuts();
      }
    } catch (Mistake e) {
      throw new CairnException(script.pointAt(e), e);
    } catch (FailedLine e) {
      throw e;
    } catch (CairnException | IOException e) {
      long line = script.lineOf(statement == null ? 0 : statement.verb().at());
      try (Closeable flushed = printer.out()::flush) {
        throw new FailedLine(line, e);
      }
    }
  }

  private synchronized void writePuts() {
    puts.write();
  }

  private synchronized void execute(Statement statement, Script script) throws IOException {
    String verb = statement.verb().word().toLowerCase(Locale.ROOT);
    if (verb.equals("put")) {
      puts.atLine(script.lineOf(statement.verb().at()));
    } else {
      puts.write();
    }
    Action action = actions.get(verb);
    if (action == null) {
      throw statement.verb().unknown("statement", verbs());
    }
    Value variable = statement.variable();
    if (variable != null && !GIVE_A_TABLE.contains(verb)) {
      throw variable.mistake("a variable can only hold a table, from create or get_table");
    }
    List<Value> arguments = statement.arguments().stream().map(this::substitute).toList();
    looks.begin(verb, script.lastArrival());
    try {
      action.run(new Arguments(arguments, statement.end()));
    } finally {
      lastUse = System.nanoTime();
    }
    if (variable != null) {
      variables.put(variable.word(), arguments.get(0).text());
    }
  }

  private Value substitute(Value argument) {
    String table = argument.is(Kind.WORD) ? variables.get(argument.word()) : null;
    return table == null ? argument : Value.string(argument.at(), table);
  }

  private void exit(Arguments arguments) {
    arguments.end();
    ended = true;
  }

  boolean hasEnded() {
    return ended;
  }

  Set<String> verbs() {
    return new TreeSet<>(actions.keySet());
  }

  /** For a look at the names between statements. Lock the session while using them. */
  Tables tables() {
    return tables;
  }

  private synchronized void closeTablesInAPause() {
    if (puts.isEmpty()
        && System.nanoTime() - lastUse >= TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS)) {
      try {
        tables.close();
      } catch (IOException | RuntimeException e) {
        printer.note("a table was not flushed, and keeps its log: " + Failures.describe(e));
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    timer.shutdown();
    tables.close();
  }
}
