package io.cairn.table;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cairn.log.LogState;
import io.cairn.log.Segment;

/** The {@code log} field of a version file. */
final class LogJson {
  private LogJson() {}

  static void write(LogState log, ObjectNode json) {
    json.put("epoch", log.epoch())
        .put("writer", log.writer())
        .put("leaseMillis", log.leaseMillis())
        .put("lastStamp", log.lastStamp())
        .put("unloggedFlush", log.unloggedFlush());
    ArrayNode segments = json.putArray("segments");
    for (Segment segment : log.segments()) {
      ObjectNode entry =
          segments.addObject().put("file", segment.name()).put("start", segment.start());
      if (!segment.isOpen()) {
        entry.put("end", segment.end());
      }
    }
  }

  static LogState read(Fields json) {
    return new LogState(
        json.number("epoch"),
        json.text("writer"),
        json.number("leaseMillis"),
        json.objects("segments", LogJson::readSegment),
        json.number("lastStamp"),
        json.number("unloggedFlush"));
  }

  private static Segment readSegment(Fields json) {
    long end = json.has("end") ? json.number("end") : Segment.OPEN;
    return new Segment(json.text("file"), json.number("start"), end);
  }
}
