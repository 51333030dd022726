package io.cairn.table;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cairn.log.LogState;
import java.time.Instant;

/**
 * The moment of its source that a replica shows. Files that it does not lead to do not count.
 *
 * @param serial numbers the states of one replica
 * @param version zero until the first copy is complete
 * @param log that version's, ended where the replica's copy ends
 * @param asOf all that the source had acknowledged before this time is there
 */
public record ReplicaState(
    long serial, String source, long version, String commitId, LogState log, Instant asOf) {

  static ReplicaState read(Fields json) {
    return new ReplicaState(
        json.number("serial"),
        json.text("source"),
        json.number("version"),
        json.text("id"),
        LogJson.read(json.object("log")),
        Instant.ofEpochMilli(json.number("asOf")));
  }

  void write(ObjectNode json) {
    json.put("serial", serial)
        .put("source", source)
        .put("version", version)
        .put("id", commitId)
        .put("asOf", asOf.toEpochMilli());
    LogJson.write(log, json.putObject("log"));
  }
}
