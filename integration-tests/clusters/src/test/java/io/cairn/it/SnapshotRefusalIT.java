package io.cairn.it;

import static io.cairn.it.Outcome.cairn;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.ArrayBackedTag;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.Tag;
import org.apache.hadoop.hbase.TagType;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.SnapshotDescription;
import org.apache.hadoop.hbase.client.SnapshotType;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.shaded.protobuf.generated.SnapshotProtos.SnapshotDataManifest;
import org.apache.hadoop.hbase.snapshot.SnapshotManifest;
import org.apache.hadoop.hbase.snapshot.SnapshotManifestV1;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Snapshots, taken by HBase, that Cairn cannot read exactly: each is an error that says why. */
@ExtendWith(SharedHBase.class)
final class SnapshotRefusalIT {
  private static final byte[] FAMILY = Bytes.toBytes("d");
  private static final String SECRET = "top-secret";

  private final MiniHBase hbase;

  SnapshotRefusalIT(MiniHBase hbase) {
    this.hbase = hbase;
  }

  @Test
  void encryptedFamily() throws IOException {
    TableName table = tableOf("refused1", family().setEncryptionType("AES"));
    assertThat(refusal(snapshotOf(table))).containsIgnoringCase("encrypt");
  }

  @Test
  void encryptedFilesInAFamilyThatNoLongerSaysSo() throws IOException {
    TableName table = tableOf("refused2", family().setEncryptionType("AES"));
    hbase.flush(table);
    hbase.admin().modifyColumnFamily(table, family().build());
    assertThat(refusal(snapshotOf(table))).containsIgnoringCase("encrypt");
  }

  @Test
  void newVersionBehavior() throws IOException {
    TableName table = tableOf("refused3", family().setNewVersionBehavior(true));
    assertThat(refusal(snapshotOf(table))).contains("NEW_VERSION_BEHAVIOR");
  }

  // The next two store the tags that HBase's security coprocessors add to a client's put.
  @Test
  void visibilityLabels() throws IOException {
    Tag label = new ArrayBackedTag(TagType.VISIBILITY_TAG_TYPE, new byte[] {2});
    assertThat(refusal(snapshotOf(tableOf("refused4", family(), label))))
        .containsIgnoringCase("visibility");
  }

  @Test
  void cellAcls() throws IOException {
    Tag acl = new ArrayBackedTag(TagType.ACL_TAG_TYPE, "alice");
    assertThat(refusal(snapshotOf(tableOf("refused5", family(), acl)))).contains("ACL");
  }

  @Test
  void firstSnapshotLayout() throws IOException {
    TableName table = tableOf("refused6", family());
    int version = SnapshotManifestV1.DESCRIPTOR_VERSION;
    hbase
        .admin()
        .snapshot(
            new SnapshotDescription("old", table, SnapshotType.FLUSH, null, -1, version, Map.of()));
    assertThat(refusal(snapshotOf(table).resolveSibling("old"))).containsPattern("v1|version 1");
  }

  @Test
  void missingFile() throws IOException {
    TableName table = tableOf("refused7", family());
    Path snapshot = snapshotOf(table);
    HStoreFile file =
        hbase.regions(table).get(0).getStore(FAMILY).getStorefiles().iterator().next();
    Files.delete(Path.of(file.getPath().toUri()));
    assertThat(refusal(snapshot)).contains(file.getPath().getName());
  }

  @Test
  void holeBetweenRegions() throws IOException {
    Path snapshot = snapshotOf(tableOf("refused8", family()));
    Path file = snapshot.resolve(SnapshotManifest.DATA_MANIFEST_NAME);
    SnapshotDataManifest whole = SnapshotDataManifest.parseFrom(Files.readAllBytes(file));
    SnapshotDataManifest.Builder holed = whole.toBuilder().clearRegionManifests();
    whole.getRegionManifestsList().stream()
        .filter(region -> !region.getRegionInfo().getStartKey().toStringUtf8().equals("hhh"))
        .forEach(holed::addRegionManifests);
    Files.write(file, holed.build().toByteArray());
    assertThat(refusal(snapshot)).contains("hhh");
  }

  private static ColumnFamilyDescriptorBuilder family() {
    return ColumnFamilyDescriptorBuilder.newBuilder(FAMILY);
  }

  /** A table of three regions with one cell in each. */
  private TableName tableOf(String name, ColumnFamilyDescriptorBuilder family, Tag... tags)
      throws IOException {
    TableName table = TableName.valueOf(name);
    hbase
        .admin()
        .createTable(
            TableDescriptorBuilder.newBuilder(table).setColumnFamily(family.build()).build(),
            Bytes.toByteArrays(new String[] {"hhh", "ppp"}));
    for (HRegion region : hbase.regions(table)) {
      byte[] row = Bytes.add(region.getRegionInfo().getStartKey(), FAMILY);
      region.put(
          new Put(row)
              .add(new KeyValue(row, FAMILY, FAMILY, 1, Bytes.toBytes(SECRET), List.of(tags))));
    }
    return table;
  }

  private Path snapshotOf(TableName table) throws IOException {
    return hbase.snapshot(table, table.getNameAsString());
  }

  private static String refusal(Path snapshot) {
    Outcome scan = cairn("scan", snapshot, "--format", "cells");
    assertThat(scan.out() + scan.err()).doesNotContain(SECRET);
    return scan.error();
  }
}
