! A Fortran program to profile: module procedures and an external function.
module rod
  implicit none
contains
  subroutine diffuse(u)
    real(8), intent(inout) :: u(:)
    integer :: i
    do i = 2, size(u) - 1
      u(i) = u(i) + 0.25d0 * (u(i - 1) - 2 * u(i) + u(i + 1))
    end do
  end subroutine
end module

function energy(u, n)
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: u(n)
  real(8) :: energy
  energy = sum(u * u)
end function

program heat
  use rod
  implicit none
  real(8), external :: energy
  real(8) :: u(2000), seen
  character(20) :: argument
  integer :: step, effort
  effort = 1
  call get_command_argument(1, argument)
  if (argument /= '') read (argument, *) effort
  u = 1
  u(1000) = 100
  seen = 0
  do step = 1, effort
    call diffuse(u)
    if (mod(step, 2) == 1) seen = seen + energy(u, size(u))
  end do
  print *, seen
end program
