// Wrong: the set is not cleared between test cases.
import java.util.HashSet;
import java.util.Scanner;
import java.util.Set;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Set<Integer> seen = new HashSet<>();
        for (int t = in.nextInt(); t > 0; t--) {
            for (int n = in.nextInt(); n > 0; n--) {
                seen.add(in.nextInt());
            }
            System.out.println(seen.size());
        }
    }
}
