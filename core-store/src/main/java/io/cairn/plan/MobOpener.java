package io.cairn.plan;

import io.cairn.scan.MobFiles;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** Travels with a split, and finds MOB values wherever it is read. */
public interface MobOpener extends Serializable {
  MobOpener NONE = conf -> MobFiles.NONE;

  /** Called for every split, so it leaves all I/O to the first pointer. */
  MobFiles open(Configuration conf);
}
