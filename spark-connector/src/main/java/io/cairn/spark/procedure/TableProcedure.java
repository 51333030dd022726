package io.cairn.spark.procedure;

import io.cairn.error.Names;
import io.cairn.error.Quantities;
import io.cairn.error.UsageException;
import io.cairn.plan.Source;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A command on one table, for CALL on Spark 4 and for {@code CairnProcedures} on any Spark.
 *
 * @param parameters those that follow {@code table}; all may be left out
 * @param result the columns of the rows that it returns
 */
public record TableProcedure(
    String name, String description, StructType parameters, StructType result, Body body) {
  /** The parameter that takes settings, as a map. */
  public static final String OPTIONS = "options";

  public interface Body {
    List<InternalRow> run(Call call) throws IOException;
  }

  /** What a call names by its first argument. */
  public interface Target {
    /** Refuses anything but a table. */
    TableLog log() throws IOException;

    /** Any source: as it is now, or at a version or a tag. */
    Source source(@Nullable String version) throws IOException;
  }

  /** The arguments of one call, as text. */
  public record Call(
      Target target,
      Configuration conf,
      Map<String, String> arguments,
      Map<String, String> options) {
    TableLog log() throws IOException {
      return target.log();
    }

    @Nullable String text(String name) {
      return arguments.get(name);
    }

    String required(String name) {
      String text = text(name);
      if (text == null) {
        throw new UsageException("this procedure needs the argument " + Names.quote(name));
      }
      return text;
    }

    boolean flag(String name) {
      return Quantities.flag(name, arguments.getOrDefault(name, "false"));
    }
  }

  TableProcedure(String name, String description, String parameters, String result, Body body) {
    this(name, description, StructType.fromDDL(parameters), StructType.fromDDL(result), body);
  }

  public static List<TableProcedure> all() {
    return Stream.of(
            UpkeepProcedures.ALL,
            IndexProcedures.ALL,
            MirrorProcedures.ALL,
            List.of(ExportProcedure.EXPORT))
        .flatMap(List::stream)
        .toList();
  }
}
