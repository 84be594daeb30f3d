package shop;

final class Format {
    static String percent(int share) {
        return share + "%";
    }
}
