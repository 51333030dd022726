package io.cairn.load;

import io.cairn.cell.SplitPoints;
import io.cairn.schema.Schema;
import io.cairn.table.TableDescriptor;
import io.cairn.write.KeySample;
import org.jspecify.annotations.Nullable;

/**
 * What a load means to do, as far as a sample of its input tells.
 *
 * @param schema that of the rows; null for raw cells
 */
public record LoadPlan(
    @Nullable Schema schema, TableDescriptor descriptor, SplitPoints regions, KeySample sample) {}
