package io.cairn.cell;

/** The type codes of cells. At equal timestamps the higher code sorts first. */
public final class CellType {
  /** Holds a value. */
  public static final int PUT = 4;

  /** Hides the put of its column that has its timestamp. */
  public static final int DELETE = 8;

  /** Hides the puts of its row and family that have its timestamp. */
  public static final int DELETE_FAMILY_VERSION = 10;

  /** Hides the puts of its column up to its timestamp. */
  public static final int DELETE_COLUMN = 12;

  /** Hides the puts of its row and family up to its timestamp. */
  public static final int DELETE_FAMILY = 14;

  /**
   * Found only in index and bloom keys, which it makes sort before every real cell.
   *
   * @hidden
   */
  public static final int MAXIMUM = 255;

  private static final int VALID =
      1 << PUT | 1 << DELETE | 1 << DELETE_FAMILY_VERSION | 1 << DELETE_COLUMN | 1 << DELETE_FAMILY;

  private CellType() {}

  /**
   * Whether a stored cell may have this code.
   *
   * @hidden
   */
  public static boolean isValid(int type) {
    return type >>> 5 == 0 && (VALID >>> type & 1) != 0;
  }

  /**
   * Whether this is the code of a marker that acts on all columns of its family.
   *
   * @hidden
   */
  public static boolean isFamilyMarker(int type) {
    return type == DELETE_FAMILY || type == DELETE_FAMILY_VERSION;
  }

  /** The name that HBase prints. */
  public static String name(int type) {
    return switch (type) {
      case PUT -> "Put";
      case DELETE -> "Delete";
      case DELETE_FAMILY_VERSION -> "DeleteFamilyVersion";
      case DELETE_COLUMN -> "DeleteColumn";
      case DELETE_FAMILY -> "DeleteFamily";
      case MAXIMUM -> "Maximum";
      default -> "Type" + type;
    };
  }
}
