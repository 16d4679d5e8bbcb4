"""Lesson 4: kernels."""

from svm_ui.canvas.component import Step
from svm_ui.page.course import link_to
from svm_ui.page.frame import lesson
from svm_ui.views import kernels

STEPS = [
    Step(
        kernels.lift,
        "The lift",
        "What if no line will do?",
        "Load the rings. Give each point a height, and a flat plane parts them. Drag the 3-D view "
        "to turn it: where the plane cuts the lifted surface, its shadow is the curved boundary.",
        r"The list $\phi(\mathbf x)$ is a **feature map**. The primal works on any such list, and "
        "this plane is its true optimum for these three features. They are a map of their own: the "
        "quadratic kernel, on the next step, has six.",
        [r"\phi(\mathbf x)=(x_1,\ x_2,\ «height») \qquad @w=«w» \qquad b=«b»"],
    ),
    Step(
        kernels.the_trick,
        "The trick",
        "Must we compute all those features?",
        "Tap two points. Multiply their features one by one and add up, or raise one dot product "
        "to "
        "a power: the number is the same. Now raise the degree.",
        "The dual needs only dot products of features. A **kernel** gives them without the "
        "features, at the same small cost for any degree. That is the **kernel trick**.",
        [
            r"\mathbf x=«x» \qquad \mathbf z=«z»",
            r"k(\mathbf x,\mathbf z)=(«dot»+1)^{«degree»}=«k» \qquad \phi(\mathbf "
            r"x)\cdot\phi(\mathbf z)=«long»",
        ],
    ),
    Step(
        kernels.infinite_features,
        "Infinitely many",
        "Can there be infinitely many features?",
        "The Gaussian kernel has features of every degree. Tap two points, and watch their dot "
        "product close in on the kernel as more degrees are counted.",
        "Each term of the exponential's series is a dot product of the features of one degree. No "
        "computer could list them all, yet the kernel is one line. With so many, any distinct "
        "points can be separated, given enough digits.",
        [
            r"k(\mathbf x,\mathbf z)=«kernel»=«k»",
            r"=e^{-r(\|\mathbf x\|^2+\|\mathbf z\|^2)/2}\sum_{d=0}^\infty\frac{(r\,\mathbf "
            r"x\cdot\mathbf z)^d}{d!}"
            r"\qquad r=«rate»=«value»",
        ],
    ),
    Step(
        kernels.bumps,
        "A sum of bumps",
        "What does a Gaussian machine look like?",
        "Each support vector raises a bump, or digs a pit, in the surface @y(x). The boundary is "
        "the "
        "shoreline. Change @σ to set the bumps' width, and drag the surface to turn it.",
        "Far from every point the bumps have died away, and only $b$ is left.",
        [r"@y(\mathbf x)=b+\sum_{«count»\text{ bumps}}@a_@m @t_@m «kernel»"],
    ),
    Step(
        kernels.stiff_to_memorising,
        "Stiff to memorising",
        "How flexible should the boundary be?",
        "Here are your points under eight kernels, with their support vectors (SV) counted. Click "
        "one to see it large. Moons or spirals, from Data sets, show the most.",
        "A wide Gaussian or a low degree is too stiff to follow the classes. A narrow Gaussian "
        "draws "
        "an island round each point: it makes no errors, and has learnt nothing about new points. "
        "Lesson 5 chooses between them.",
    ),
    Step(
        kernels.gram_matrix,
        "The Gram matrix",
        "Is every formula a kernel?",
        "The Gram matrix holds k for every pair of points. Try each kernel, and watch the matrix's "
        "eigenvalues. The neural one has some below zero.",
        "An eigenvalue says how much the features spread along one direction, and no spread can be "
        "negative. So a formula is a dot product only if there is no negative one: the matrix must "
        r"be **positive semidefinite**. Since $\sum_@n @a_@n @t_@n=0$, it is enough that this "
        r"holds "
        "after centring the features. Otherwise the dual is no longer a single hill.",
        [r"K_{@n@m}=k(\mathbf x_@n,\mathbf x_@m) \qquad \text{least eigenvalue}=«least»"],
    ),
]

lesson("kernels", STEPS)
link_to("soft_margin")
